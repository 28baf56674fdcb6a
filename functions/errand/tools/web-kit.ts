import * as z from 'zod';
import { lazyFetcher } from '../../core/lambda/fetcher.ts';
import { findSecret } from '../../core/lambda/secrets.ts';
import { nanoUsd } from '../../core/money.ts';
import { allRevocations } from '../../core/provenance/revocations.ts';
import { chargeHold } from '../../core/purse/charge.ts';
import { holdSecrets, redact } from '../../core/redaction/held-secrets.ts';
import { secretsInUrl } from '../../core/redaction/redact.ts';
import { defineTool, type ToolResult } from '../../core/thinking/tool.ts';
import {
  fetchTool,
  hasRoomForSources,
  NO_MORE_SOURCES,
  type WebDesk,
} from '../../core/web/fetch-tool.ts';
import {
  search,
  searchPriceNanoUsd,
  searchSettingsSchema,
  type SearchSettings,
} from '../../core/web/search.ts';
import type { ErrandDesk, Kit } from '../desk.ts';
import { holdForErrand } from '../models/hold.ts';

const MOST_SEARCHES = 4;
const MOST_FETCHES = 20;
const NO_SEARCH = 'The keeper has set up no search, so fetch addresses that you know.';

export const webKit: Kit = async (desk) => {
  const settings = searchSettingsSchema.safeParse(
    JSON.parse((await findSecret('search')) ?? '{}'),
  ).data;
  if (settings)
    holdSecrets([
      ...('key' in settings ? [settings.key] : []),
      ...secretsInUrl(settings.url ?? ''),
    ]);
  const fetcher = lazyFetcher();
  const web: WebDesk = {
    store: desk.store,
    lineage: desk.lineage,
    fetcher,
    documents: new Map(),
    fetchesLeft: MOST_FETCHES,
  };

  const searchTool = defineTool({
    name: 'search',
    effect: 'reads_outside',
    description: 'Search the web.',
    input: z.object({ query: z.string().max(400) }),
    run: ({ query }) =>
      settings ? paidSearch(desk, settings, query) : { next: 'mend', text: `Error: ${NO_SEARCH}` },
  });
  return {
    tools: [searchTool, { ...fetchTool, run: (input) => fetchTool.run(input, web) }],
    guidance: `You can read the web with fetch. ${settings ? `You may search ${MOST_SEARCHES} times.` : NO_SEARCH}`,
    [Symbol.asyncDispose]: () => fetcher[Symbol.asyncDispose](),
  };
};

async function paidSearch(
  desk: ErrandDesk,
  settings: SearchSettings,
  query: string,
): Promise<ToolResult<string>> {
  const { lineage, store } = desk;
  const searches = [...lineage.direct].filter((source) => source.startsWith('search:'));
  if (searches.includes(`search:${query}`))
    return { next: 'mend', text: 'Error: you have already searched for that.' };
  if (searches.length >= MOST_SEARCHES || !hasRoomForSources(lineage))
    return { next: 'mend', text: NO_MORE_SOURCES };

  const revoked = await allRevocations(store);
  if (revoked.has(`search:${query}`))
    return { next: 'mend', text: 'Error: that search has been revoked.' };

  const price = nanoUsd(searchPriceNanoUsd(settings));
  const held =
    price > 0n &&
    (await holdForErrand(
      desk,
      { leastNanoUsd: price, within: () => ({ body: {}, worstCaseNanoUsd: price }) },
      'search',
    ));
  if (held === undefined)
    return {
      next: 'mend',
      text: 'Error: the purse cannot pay for a search. Fetch addresses that you know.',
    };
  // Before it, so that a search which fails, and may still be billed, counts toward the limit.
  lineage.add(`search:${query}`);
  const found = await search(settings, query);
  if (held) {
    // One that failed and may have been billed is charged its hold, as an estimate.
    const cost = 'error' in found ? (found.billed ? 'unknowable' : nanoUsd(0n)) : price;
    await chargeHold(store, {
      zone: 'research',
      hold: held.hold,
      cost,
      writer: 'errand',
    });
  }
  if ('error' in found) return { next: 'mend', text: `Error: ${found.error}` };

  const results = found.results.filter(({ url }) => !revoked.has(`page:${url}`));
  for (const { url } of results) lineage.add(`page:${redact(url)}`);
  const text = results
    .map(({ title, url, snippet }) => `${title}\n${url}\n${snippet}`)
    .join('\n\n');
  return { next: 'read', text: redact(text) || 'Nothing was found.' };
}
