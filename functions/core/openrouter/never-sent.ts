import { NO_CONNECTION_IN_TIME } from '../http/exchange.ts';

const NO_CONNECTION = new Set([
  NO_CONNECTION_IN_TIME,
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'ENETUNREACH',
  'UND_ERR_CONNECT_TIMEOUT',
]);

/** Whether a request failed before there was a connection, and so cannot have been billed. */
export function wasNeverSent(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ('code' in error && NO_CONNECTION.has(String(error.code))) || wasNeverSent(error.cause);
}
