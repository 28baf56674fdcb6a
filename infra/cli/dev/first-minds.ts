import { DIRECTORY } from '../../../functions/core/mind/launch-record.ts';
import { queryItems } from '../../../functions/core/store/items.ts';
import { openStore, type Store } from '../../../functions/core/store/store.ts';
import { findMind, type Mind } from '../find-mind.ts';
import type { Platform } from '../platform.ts';

/** The first few of the directory, and `others` wherever they stand in it. */
export async function firstMinds(
  platform: Platform,
  limit: number,
  others: readonly Store[],
): Promise<Mind[]> {
  const { database } = platform;
  const first = await Array.fromAsync(
    queryItems({ database, shelf: DIRECTORY, mint: '' }, { limit }),
    (listing) => ({ ...listing, store: openStore(database, listing.mint) }),
  );
  const later = others.filter((other) => !first.some(({ mint }) => mint === other.mint));
  return [...first, ...(await Promise.all(later.map(({ mint }) => findMind(platform, mint))))];
}
