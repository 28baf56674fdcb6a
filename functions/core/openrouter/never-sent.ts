/** As `fetch` reports it. `exchange` says so itself. */
const NO_CONNECTION = new Set([
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'ENETUNREACH',
  'UND_ERR_CONNECT_TIMEOUT',
]);

/** Whether a request failed before there was a connection, and so cannot have been billed. */
export function wasNeverSent(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if ('isUnsent' in error) return error.isUnsent === true;
  return ('code' in error && NO_CONNECTION.has(String(error.code))) || wasNeverSent(error.cause);
}
