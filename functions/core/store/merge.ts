import type { Shelf } from './shelf.ts';
import type { Store } from './store.ts';

type Order<Item> = (item: Item) => string | number;

/** The last few items, or those whose keys start so. With neither, all. */
export interface Part {
  last?: number;
  startsWith?: string;
}

const comparing =
  <Item>(order: Order<Item>) =>
  (a: Item, b: Item): number =>
    Number(order(a) > order(b)) - Number(order(a) < order(b));

/** The last `limit` items of several shelves that share an order, oldest first. */
async function latestOf<Item>(
  store: Store,
  shelves: Shelf<Item>[],
  order: Order<Item>,
  limit: number,
): Promise<Item[]> {
  const each = await Promise.all(shelves.map((shelf) => store.latest(shelf, limit)));
  return each.flat().toSorted(comparing(order)).slice(-limit);
}

/** Several shelves that share an order, as one, with a page of each in memory. */
export async function* merged<Item>(
  store: Store,
  shelves: Shelf<Item>[],
  order: Order<Item>,
  { last, startsWith }: Part = {},
): AsyncGenerator<Item> {
  if (last !== undefined) return yield* await latestOf(store, shelves, order, last);
  const compare = comparing(order);
  const heads = await Promise.all(
    shelves
      .map((shelf) => store.each(shelf, { startsWith }))
      .map(async (items) => ({ items, next: await items.next() })),
  );
  for (;;) {
    const [first] = heads
      .filter(({ next }) => !next.done)
      .toSorted((a, b) => compare(a.next.value, b.next.value));
    if (!first) return;
    yield first.next.value;
    first.next = await first.items.next();
  }
}
