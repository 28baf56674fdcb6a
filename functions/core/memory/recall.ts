import type { Revoked } from '../provenance/revocations.ts';
import type { Store } from '../store/store.ts';
import { stateOf, TRUSTED_MEMORY, type Memory } from './memory.ts';
import type { Trusted } from './trusted.ts';

const MOST_MEMORIES = 12;
const MEMORY_BUDGET_BYTES = 3_000;
const PAGE = 24;
const MOST_READ = 10 * PAGE;

/** COMMIT's newest live memories that fit its budget, oldest first. The read does not grow with age. */
export async function newestTrusted(store: Store, revoked: Revoked): Promise<Memory<Trusted>[]> {
  const live: Memory<Trusted>[] = [];
  for await (const memory of store.each(TRUSTED_MEMORY, {
    newestFirst: true,
    limit: MOST_READ,
    pageSize: PAGE,
  })) {
    if (stateOf(memory, revoked) === 'live' && live.push(memory) === MOST_MEMORIES) break;
  }
  return fitting(live, MEMORY_BUDGET_BYTES).toReversed();
}

/** The leading items whose text fits the budget, and always the first. */
export function fitting<Item extends { text: string }>(items: Item[], budgetBytes: number): Item[] {
  let usedBytes = 0;
  return items.filter(({ text }, index) => {
    usedBytes += Buffer.byteLength(text);
    return index === 0 || usedBytes <= budgetBytes;
  });
}
