import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { exchange } from '../../../functions/core/http/exchange.ts';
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
  const { status, body } = await download(url).catch((cause: unknown) => {
    throw new Error(`${new URL(url).origin} could not be read. Check the address.`, { cause });
  });
  if ((status === 429 || status >= 500) && tries < MOST_TRIES) {
    await sleep(100 * 2 ** tries);
    return get(url, schema, tries + 1);
  }
  const reply = schema.safeParse(body);
  if (status === 200 && reply.success) return reply.data;
  const said = errorSchema.safeParse(body).data?.error.slice(0, 200);
  throw new Error(
    said
      ? `The site says: ${JSON.stringify(said)}`
      : `${url} did not answer as a Tokenminds site does (HTTP ${status}). Check the address.`,
  );
}

async function download(url: string): Promise<{ status: number; body: unknown }> {
  const reply = await exchange({
    url,
    method: 'GET',
    headers: { 'user-agent': 'tokenminds' },
    timeoutMs: TIMEOUT_MS,
    mostBytes: MOST_REPLY_BYTES,
  });
  const text = (await reply.bytes()).toString();
  return { status: reply.status, body: await new Response(text).json().catch(() => undefined) };
}
