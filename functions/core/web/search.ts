import * as z from 'zod';
import { wasNeverSent } from '../openrouter/never-sent.ts';
import { readAtMost } from './read-body.ts';

const DEFAULT_TIMEOUT_MS = 15_000;
/** Brave's limit, and the lowest of the three. */
const MOST_QUERY_LENGTH = 400;
const MOST_REPLY_BYTES = 2_000_000;
const MOST_RESULTS = 8;
const MOST_TITLE_LENGTH = 200;
const MOST_SNIPPET_LENGTH = 600;
const PRICES_NANO_USD = { brave: 5_000_000n, tavily: 8_000_000n, searxng: 0n };
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#x27': "'" };

const httpUrlSchema = z.url({ protocol: /^https?$/ });

export const searchSettingsSchema = z.discriminatedUnion('provider', [
  z.object({
    provider: z.enum(['brave', 'tavily']),
    key: z.string().regex(/^[!-~]+$/, 'A key is printable characters without spaces.'),
    url: httpUrlSchema.optional(),
  }),
  z.object({ provider: z.literal('searxng'), url: httpUrlSchema }),
]);
export type SearchSettings = z.infer<typeof searchSettingsSchema>;

export interface SearchResult {
  title: string;
  url: string;
  snippet: string;
}
/** `billed` is false only when the provider surely did not charge. */
export type Searched = { results: SearchResult[] } | { error: string; billed: boolean };

const textSchema = z.string().catch('');
const resultSchema = z.object({
  url: httpUrlSchema.max(2_000),
  title: textSchema,
  description: textSchema,
  content: textSchema,
});
const listSchema = z.object({ results: z.array(z.unknown()) });
/** Brave leaves `web` out when it has found nothing. */
const braveSchema = z.union([
  z.object({ web: listSchema }).transform(({ web }) => web),
  z.object({ type: z.literal('search') }).transform(() => ({ results: [] })),
]);

export function searchPriceNanoUsd(settings: SearchSettings): bigint {
  return PRICES_NANO_USD[settings.provider];
}

/** Errors are in our own words alone: a provider's may quote the key. */
export async function search(
  settings: SearchSettings,
  query: string,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<Searched> {
  if (query.trim() === '' || query.length > MOST_QUERY_LENGTH)
    return { error: `A query has 1 to ${MOST_QUERY_LENGTH} characters.`, billed: false };
  const failure = (reason: string, wasTurnedAway = false): Searched => ({
    error: `The search service ${reason}.`,
    billed: !wasTurnedAway && searchPriceNanoUsd(settings) > 0n,
  });
  const signal = AbortSignal.timeout(Math.max(0, Math.ceil(timeoutMs)));
  try {
    const response = await fetch(requestFor(settings, query), { signal, redirect: 'manual' });
    const { ok, status, body } = response;
    if (!ok) {
      await body?.cancel();
      return failure(`answered with HTTP status ${status}`, status < 500 && status !== 408);
    }
    const bytes = await readAtMost(body, MOST_REPLY_BYTES);
    if (!bytes) return failure('sent a reply that is too large');
    const schema = settings.provider === 'brave' ? braveSchema : listSchema;
    return { results: tidied(schema.parse(JSON.parse(bytes.toString())).results) };
  } catch (error) {
    if (wasNeverSent(error)) return failure('could not be reached', true);
    return failure(signal.aborted ? 'did not answer in time' : 'sent a reply that cannot be read');
  }
}

function requestFor(settings: SearchSettings, query: string): Request {
  const accept = 'application/json';
  switch (settings.provider) {
    case 'brave': {
      const url = new URL(settings.url ?? 'https://api.search.brave.com/res/v1/web/search');
      url.searchParams.set('q', query);
      url.searchParams.set('count', String(MOST_RESULTS));
      return new Request(url, { headers: { accept, 'x-subscription-token': settings.key } });
    }
    case 'tavily':
      return new Request(settings.url ?? 'https://api.tavily.com/search', {
        method: 'POST',
        headers: { accept, 'content-type': accept, authorization: `Bearer ${settings.key}` },
        body: JSON.stringify({ query, search_depth: 'basic', max_results: MOST_RESULTS }),
      });
    case 'searxng': {
      const url = new URL(settings.url);
      url.pathname = url.pathname.replace(/(\/search)?\/?$/, '/search');
      url.searchParams.set('q', query);
      url.searchParams.set('format', 'json');
      return new Request(url, { headers: { accept } });
    }
  }
}

function tidied(entries: unknown[]): SearchResult[] {
  return entries
    .slice(0, MOST_RESULTS * 4)
    .flatMap((entry) => resultSchema.safeParse(entry).data ?? [])
    .slice(0, MOST_RESULTS)
    .map(({ title, url, description, content }) => ({
      title: plain(title, MOST_TITLE_LENGTH),
      url,
      snippet: plain(description || content, MOST_SNIPPET_LENGTH),
    }));
}

/** Cut between words, so that half of a secret cannot slip past redaction. */
function plain(marked: string, mostLength: number): string {
  const text = marked
    .replace(/<\/?strong>/g, '')
    .replace(/&(#?\w{2,4});/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replace(/\s+/g, ' ')
    .trim();
  if (text.length <= mostLength) return text;
  return `${text
    .slice(0, mostLength)
    .replace(/[!-~]*$/, '')
    .toWellFormed()}…`;
}
