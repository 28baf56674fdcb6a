import * as z from 'zod';
import type { Lineage } from '../provenance/lineage.ts';
import { allRevocations } from '../provenance/revocations.ts';
import { redact } from '../redaction/held-secrets.ts';
import type { Store } from '../store/store.ts';
import { defineTool } from '../thinking/tool.ts';
import type { Fetcher } from './fetch-page.ts';
import { pageOf } from './pages.ts';

/** Sources are never dropped, so reading stops before they outgrow an item. */
const MOST_SOURCE_BYTES = 20_000;

export const NO_MORE_SOURCES =
  'Error: you have read as many sources as can be recorded. Finish with what you have.';

export function hasRoomForSources({ direct }: Lineage): boolean {
  return Buffer.byteLength([...direct].join()) < MOST_SOURCE_BYTES;
}

export interface WebDesk {
  store: Store;
  lineage: Lineage;
  fetcher: () => Promise<Fetcher>;
  /** Documents fetched so far, so that turning a page fetches nothing. */
  documents: Map<string, string>;
  fetchesLeft: number;
}

export const fetchTool = defineTool({
  name: 'fetch',
  effect: 'reads_outside',
  description: 'Read a web page, JSON or PDF as text. A long one comes in pages.',
  input: z.object({
    url: z.string(),
    page: z.union([z.int(), z.string().transform(Number)]).optional(),
  }),
  async run({ url, page = 1 }, desk: WebDesk) {
    let text = desk.documents.get(url);
    if (text === undefined) {
      if (desk.fetchesLeft-- <= 0 || !hasRoomForSources(desk.lineage))
        return { next: 'mend', text: NO_MORE_SOURCES };
      const [fetcher, revoked] = await Promise.all([desk.fetcher(), allRevocations(desk.store)]);
      const fetched = await fetcher.fetch(url, undefined, (address) =>
        revoked.has(`page:${address}`),
      );
      for (const address of fetched.visited) desk.lineage.add(`page:${redact(address)}`);
      if ('error' in fetched) return { next: 'mend', text: redact(`Error: ${fetched.error}`) };
      text = redact(fetched.text);
      // Only the last is kept, since one can have 10 MB.
      desk.documents = new Map([[url, text]]);
    }
    return { next: 'read', text: pageOf(text, page) };
  },
});
