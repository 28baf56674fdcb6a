import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { SECOND_MS } from '../../../functions/core/time.ts';
import {
  entrySchema,
  errorSchema,
  feedItemSchema,
  mindSchema,
  pageSchema,
  type Mind,
  type ShownEntry,
  type ShownFeedItem,
} from '../../../functions/site/api/schemas.ts';

const TIMEOUT_MS = 30 * SECOND_MS;
const MOST_REPLY_BYTES = 10_000_000;
const MOST_PAGES = 50_000;
const MOST_TRIES = 6;

export interface PublicRecord {
  mind(): Promise<Mind>;
  feed(): AsyncGenerator<ShownFeedItem>;
  ledger(): AsyncGenerator<ShownEntry>;
}

/** One mind on a site that is not trusted: each reply is bounded and parsed. */
export function openPublicRecord(site: string, mind: string): PublicRecord {
  const base = `${site}/api/minds/${encodeURIComponent(mind)}`;
  async function* all<Item>(name: string, schema: z.ZodType<Item>): AsyncGenerator<Item> {
    const query = new URLSearchParams({ limit: '100' });
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const { items, next } = await get(`${base}/${name}?${query}`, pageSchema(schema));
      yield* items;
      if (next === null) return;
      if (next === query.get('cursor')) break;
      query.set('cursor', next);
    }
    throw new Error(`The ${name} at ${site} does not come to an end.`);
  }
  return {
    mind: () => get(base, mindSchema),
    feed: () => all('feed', feedItemSchema),
    ledger: () => all('ledger', entrySchema),
  };
}

async function get<Reply>(url: string, schema: z.ZodType<Reply>, tries = 1): Promise<Reply> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (cause: unknown) => {
      throw new Error(`${new URL(url).origin} does not answer. Check the address.`, { cause });
    },
  );
  const body = await readJson(response, url);
  if ((response.status === 429 || response.status >= 500) && tries < MOST_TRIES) {
    await sleep(100 * 2 ** tries);
    return get(url, schema, tries + 1);
  }
  const reply = schema.safeParse(body);
  if (response.ok && reply.success) return reply.data;
  const said = errorSchema.safeParse(body).data?.error.slice(0, 200);
  throw new Error(
    said
      ? `The site says: ${JSON.stringify(said)}`
      : `${url} did not answer as a Tokenminds site does (HTTP ${response.status}). Check the address.`,
  );
}

async function readJson(response: Response, url: string): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    if ((bytes += chunk.length) > MOST_REPLY_BYTES)
      throw new Error(`The reply from ${url} is over ${MOST_REPLY_BYTES} bytes.`);
    chunks.push(chunk);
  }
  return new Response(Buffer.concat(chunks)).json().catch(() => undefined);
}
