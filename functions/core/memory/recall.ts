import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Memory } from './memory.ts';

const MOST_MEMORIES = 12;
const MEMORY_BUDGET_BYTES = 3_000;

/** The newest memories that fit a tick's budget, oldest first. The read does not grow with age. */
export async function recall<Item extends Memory>(
  store: Store,
  shelf: Shelf<Item>,
): Promise<Item[]> {
  const memories = await store.latest(shelf, MOST_MEMORIES);
  return fitting(memories.toReversed(), MEMORY_BUDGET_BYTES).toReversed();
}

/** The leading items whose text fits the budget, and always the first. */
export function fitting<Item extends { text: string }>(items: Item[], budgetBytes: number): Item[] {
  let usedBytes = 0;
  return items.filter(({ text }, index) => {
    usedBytes += Buffer.byteLength(text);
    return index === 0 || usedBytes <= budgetBytes;
  });
}
