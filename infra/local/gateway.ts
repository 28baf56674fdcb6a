import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { awsError, NO_ANSWER, type Answer, type Call } from './call.ts';

const MOST_REQUEST_BYTES = 16 * 1024 * 1024;

export interface Gateway {
  url: string;
  close(): Promise<void>;
}

/**
 * One loopback port for every service. Only the site and the chain are open to all: the rest need the token in
 * the data folder, so that no web page can spend a real OpenRouter key.
 */
export async function openGateway(
  port: number,
  token: string,
  serve: (call: Call) => Promise<Answer>,
): Promise<Gateway> {
  const answer = async (request: IncomingMessage): Promise<Answer> => {
    const { method = '', url = '', headers } = request;
    if (
      ['GET', 'HEAD'].includes(method) &&
      !headers.authorization?.startsWith('AWS4') &&
      !url.startsWith(`/${token}/`)
    )
      return serve({ caller: '', service: 'site', operation: method, input: { url, headers } });
    if (
      request.headers['transfer-encoding'] ||
      Number(request.headers['content-length']) > MOST_REQUEST_BYTES
    ) {
      return awsError(
        'RequestEntityTooLarge',
        `A request states its length, at most ${MOST_REQUEST_BYTES} bytes.`,
        413,
      );
    }
    const call = readCall(request, await text(request), token);
    return call
      ? serve(call)
      : awsError('UnrecognizedClientException', "The request lacks this platform's token.", 403);
  };
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    void answer(request)
      .catch((error: Error) =>
        awsError('InternalFailure', error.message, error instanceof SyntaxError ? 400 : 500),
      )
      .then((reply) => (reply === NO_ANSWER ? void response.destroy() : respond(response, reply)));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function readCall(
  { method, url = '', headers }: IncomingMessage,
  body: string,
  token: string,
): Call | undefined {
  const json = (): Record<string, unknown> => JSON.parse(body || '{}');
  if (url === '/rpc' && headers['content-type']?.startsWith('application/json')) {
    const input = json();
    return { caller: '', service: 'solana', operation: String(input.method), input };
  }
  const [, first, service = '', ...path] = url.split('/');
  if (first === token) {
    const operation = path.join('/');
    const authorization = operation === 'key' ? headers.authorization : undefined;
    return { caller: '', service, operation, input: json(), authorization };
  }

  const scope = /Credential=(\w+)\.(\w+)\/\d+\/[\w-]+\/(\w+)\//.exec(headers.authorization ?? '');
  const [, caller = '', givenToken, awsService = ''] = scope ?? [];
  if (givenToken !== token) return undefined;
  const call = (operation: string, input: unknown): Call => ({
    caller,
    service: awsService,
    operation,
    input,
  });
  switch (awsService) {
    case 'lambda':
      if (service === 'account-settings') return call('GetAccountSettings', {});
      return call('Invoke', { name: decodeURIComponent(path[0] ?? ''), event: json() });
    case 'scheduler': {
      if (method === 'POST') return call('CreateSchedule', { ...json(), Name: service });
      const [Name, query] = service.split('?');
      const GroupName = new URLSearchParams(query).get('groupName');
      return call(method === 'GET' ? 'GetSchedule' : `${method} schedule`, { Name, GroupName });
    }
    case 'cloudformation':
    case 'sns': {
      const input = Object.fromEntries(new URLSearchParams(body));
      return call(input.Action ?? '', input);
    }
    default:
      return call(String(headers['x-amz-target']).split('.')[1] ?? '', json());
  }
}

function respond(response: ServerResponse, { status, body, headers }: Answer): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}
