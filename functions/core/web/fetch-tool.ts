import * as z from 'zod';
import { redact } from '../redaction/held-secrets.ts';
import { defineTool } from '../thinking/tool.ts';
import type { Fetcher } from './fetch-page.ts';
import { pageOf } from './pages.ts';

/** Sources are never dropped, so reading stops before they outgrow an item. */
const MOST_SOURCE_BYTES = 60_000;

export const NO_MORE_SOURCES =
  'Error: you have read as many sources as can be recorded. Finish with what you have.';

export function hasRoomForSources(sources: ReadonlySet<string>): boolean {
  return Buffer.byteLength([...sources].join()) < MOST_SOURCE_BYTES;
}

export interface WebDesk {
  sources: Set<string>;
  fetcher: () => Promise<Fetcher>;
  /** Documents fetched so far, so that turning a page fetches nothing. */
  documents: Map<string, string>;
  fetchesLeft: number;
}

export const fetchTool = defineTool({
  name: 'fetch',
  effect: 'reads_outside',
  description: 'Read a web page, JSON or PDF as text. A long one comes in pages.',
  input: z.object({ url: z.string(), page: z.int().optional() }),
  async run({ url, page = 1 }, desk: WebDesk) {
    let text = desk.documents.get(url);
    if (text === undefined) {
      if (desk.fetchesLeft-- <= 0 || !hasRoomForSources(desk.sources))
        return { next: 'mend', text: NO_MORE_SOURCES };
      const fetched = await (await desk.fetcher()).fetch(url);
      for (const address of fetched.visited) desk.sources.add(`page:${redact(address)}`);
      if ('error' in fetched) return { next: 'mend', text: redact(`Error: ${fetched.error}`) };
      text = redact(fetched.text);
      // Only the last is kept, since one can have 10 MB.
      desk.documents = new Map([[url, text]]);
    }
    return { next: 'ok', text: pageOf(text, page) };
  },
});
