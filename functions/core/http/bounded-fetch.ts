import { assertModestJson } from './modest-json.ts';
import { exchange } from './exchange.ts';

/** `exchange` as the `fetch` of a JSON client. Of a `Response`, it has what such a client reads. */
export function boundedFetch(mostBytes: number): typeof fetch {
  return async (url, { method = 'GET', headers, body, signal } = {}) => {
    const reply = await exchange({
      url: url as string,
      method,
      headers: Object.fromEntries(new Headers(headers)),
      body: body as string | undefined,
      signal: signal ?? undefined,
      mostBytes,
    });
    const text = async (): Promise<string> => {
      const json = (await reply.bytes()).toString();
      assertModestJson(json);
      return json;
    };
    return {
      ok: reply.status < 300,
      status: reply.status,
      headers: new Headers(reply.headers as Record<string, string>),
      text,
      json: async () => JSON.parse(await text()),
    } as Response;
  };
}
