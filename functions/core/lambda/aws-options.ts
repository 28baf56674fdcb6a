import { exchange } from '../http/exchange.ts';
import { SECOND_MS } from '../time.ts';

/** Left alone, the SDK waits on a silent connection until the function is killed. */
const TIMEOUT_MS = 10 * SECOND_MS;
/** A page of DynamoDB is 1 MB of data, and more as JSON. */
const MOST_REPLY_BYTES = 16_000_000;

interface SignedRequest {
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

/** For the JSON services, which use neither query strings nor streams. */
const requestHandler = {
  async handle({ protocol, hostname, port, path, method, headers, body }: SignedRequest) {
    const reply = await exchange({
      url: `${protocol}//${hostname}:${port ?? ''}${path}`,
      method,
      headers,
      body,
      mostBytes: MOST_REPLY_BYTES,
      timeoutMs: TIMEOUT_MS,
      staysOpen: true,
    });
    return {
      response: { statusCode: reply.status, headers: reply.headers, body: await reply.bytes() },
    };
  },
};

export const AWS_OPTIONS = {
  requestHandler,
  cacheMiddleware: true,
  // With these given, no client looks for the shared config files that Lambda does not have.
  defaultsMode: 'standard',
  useDualstackEndpoint: false,
  useFipsEndpoint: false,
} as const;
