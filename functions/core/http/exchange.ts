import type { Agent, ClientRequest, IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { SECOND_MS } from '../time.ts';

const CONNECT_TIMEOUT_MS = 5 * SECOND_MS;

export interface HttpRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  mostBytes: number;
  /** For the whole exchange, as `signal` is. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /**
   * Keeps the connection however long it is idle. Only for a client that retries, since it may find
   * that the other end has closed it.
   */
  staysOpen?: boolean;
}

export interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  /** Rejects if the body is cut off, or is over `mostBytes`. */
  bytes(): Promise<Buffer>;
}

const lastingAgents: Record<string, Agent> = {};

/**
 * One request to a service that the keeper chose, never redirected. It resolves when the headers
 * arrive. An error from before there was a connection has `isUnsent`.
 * Node's `fetch` takes twice the CPU time, and slows a cold start.
 */
export async function exchange(asked: HttpRequest): Promise<HttpReply> {
  const { method, headers, signal, timeoutMs } = asked;
  const url = new URL(asked.url);
  // An `import` of node:http reads its every export, and so loads all that `fetch` needs.
  const name = url.protocol === 'https:' ? 'node:https' : 'node:http';
  const http = process.getBuiltinModule(name) as typeof import('node:http');
  const agent = asked.staysOpen && (lastingAgents[name] ??= new http.Agent({ keepAlive: true }));

  return new Promise((resolve, reject) => {
    const request = http.request(url, { method, headers, signal, agent: agent || undefined });
    if (timeoutMs) limitTime(request, timeoutMs, 'close');
    let isUnsent = false;
    request
      .on('socket', (socket) => {
        if (!socket.connecting) return;
        const connected = name === 'node:https' ? 'secureConnect' : 'connect';
        isUnsent = true;
        socket.once(connected, () => (isUnsent = false));
        limitTime(socket, CONNECT_TIMEOUT_MS, connected, 'close');
      })
      .on('response', (response) => {
        const bytes = collect(response, asked.mostBytes);
        // The caller may be busy when the body fails, and hears of it when it asks.
        bytes.catch(() => undefined);
        resolve({ status: response.statusCode!, headers: response.headers, bytes: () => bytes });
      })
      .on('error', (error) => reject(Object.assign(error, { isUnsent })))
      .end(asked.body);
  });
}

/** Destroys a stream unless one of `events` comes in time. The AWS SDK retries by the error's name. */
function limitTime(
  stream: ClientRequest | Socket,
  timeoutMs: number,

  ...events: string[]
): void {
  const timer = setTimeout(() => {
    const error = new Error(`No answer came within ${timeoutMs} ms.`);
    stream.destroy(Object.assign(error, { name: 'TimeoutError' }));
  }, timeoutMs);
  for (const event of events) stream.once(event, () => clearTimeout(timer));
}

function collect(response: IncomingMessage, mostBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let receivedBytes = 0;
    response
      .on('data', (chunk: Buffer) => {
        receivedBytes += chunk.length;
        if (receivedBytes <= mostBytes) chunks.push(chunk);
        else response.destroy(new Error(`The reply is over the limit of ${mostBytes} bytes.`));
      })
      .on('error', reject)
      .on('end', () => resolve(Buffer.concat(chunks)));
  });
}
