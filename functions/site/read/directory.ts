import { DIRECTORY, LAUNCH_RECORD, type Listing } from '../../core/mind/launch-record.ts';
import { addressSchema } from '../../core/chain/address.ts';
import { queryKeyed } from '../../core/store/items.ts';
import type { Page, Summary } from '../api/schemas.ts';
import { cursorOf } from '../query.ts';
import { readSummary } from './mind.ts';
import { openMind, type Visit } from './reader.ts';

const MINDS_A_PAGE = 12;
/** One request searches this far, and gives a cursor to go on from. */
const MOST_SEARCHED = 20_000;

export async function readDirectory(visit: Visit): Promise<Page<Summary>> {
  const { items, next } = await findListings(visit);
  const summaries = items.map(async ({ mint }) => readSummary(await openMind(visit.reader, mint)));
  return { items: await Promise.all(summaries), next };
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

async function findListings({ reader, query }: Visit): Promise<Page<Listing>> {
  const { q = '', cursor: after, limit = MINDS_A_PAGE } = query;
  const mint = addressSchema.safeParse(q).data;
  if (mint) {
    const record = await reader.storeOf(mint).find(LAUNCH_RECORD);
    return { items: record ? [record] : [], next: null };
  }

  const wanted = folded(q).replace(/^\$/, '');
  const place = { database: reader.database, shelf: DIRECTORY, mint: '' };
  const range = { after, limit: wanted ? MOST_SEARCHED + 1 : limit + 1 };
  const items: Listing[] = [];
  let searched = 0;
  let lastKey = '';
  for await (const [key, listing] of queryKeyed(place, range)) {
    const isMatch = folded(`${listing.symbol} ${listing.name}`).includes(wanted);
    if ((isMatch && items.length === limit) || ++searched > MOST_SEARCHED)
      return { items, next: cursorOf(lastKey) };
    if (isMatch) items.push(listing);
    lastKey = key;
  }
  return { items, next: null };
}
