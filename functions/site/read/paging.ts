import { queryKeyed } from '../../core/store/items.ts';
import type { Shelf } from '../../core/store/shelf.ts';
import type { Page } from '../api/schemas.ts';
import { cursorOf, type Query } from '../query.ts';
import type { OpenMind } from './reader.ts';

const USUAL_PAGE_ITEMS = 20;
/** Well under the 6 MB that Lambda lets a reply have, however it is escaped. */
const MOST_PAGE_CHARACTERS = 400_000;

/** A page of several shelves that share an order, newest first. */
export async function newestOf<Item, Shown>(
  { reader: { database }, store: { mint } }: OpenMind,
  shelves: Shelf<Item>[],
  { cursor: before, limit = USUAL_PAGE_ITEMS }: Query,
  show: (item: Item, key: string) => Shown,
): Promise<Page<Shown>> {
  const range = { newestFirst: true, before, limit: limit + 1 };
  const each = await Promise.all(
    shelves.map((shelf) => Array.fromAsync(queryKeyed({ database, shelf, mint }, range))),
  );
  const found = each.flat().toSorted(([a], [b]) => (a < b ? 1 : -1));

  const items: Shown[] = [];
  let characters = 0;
  for (const [key, item] of found) {
    const shown = show(item, key);
    items.push(shown);
    characters += JSON.stringify(shown).length;
    const isFull = items.length >= limit || characters > MOST_PAGE_CHARACTERS;
    if (isFull && items.length < found.length) return { items, next: cursorOf(key) };
  }
  return { items, next: null };
}
