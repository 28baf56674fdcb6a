import { randomInt } from 'node:crypto';
import { withBooks, type Booking } from '../../core/books/booking.ts';
import type { Treasury } from '../../core/books/treasury.ts';
import { MOST_HOLDERS } from '../../core/chain/fees.ts';
import { listTokenAccounts } from '../../core/chain/holders.ts';
import type { Store } from '../../core/store/store.ts';
import type { Transaction } from '../../core/store/transaction.ts';
import { DAY_MS, HOUR_MS } from '../../core/time.ts';
import type { Settler } from '../settler.ts';
import { packRows, pagesOn, unpackRows, type Holdings } from './holdings.ts';

export const YOUNGEST_SNAPSHOT_MS = HOUR_MS;
const OLDEST_SNAPSHOT_MS = 3 * DAY_MS;
const ROWS_A_PAGE = 5_000;

const SNAPSHOTS = pagesOn('holders');

/** What each owner holds now, over all their token accounts. Past the limit, the largest are kept. */
export async function readHoldings({ rpc, record }: Settler, leastSlot: bigint): Promise<Holdings> {
  const accounts = await listTokenAccounts(rpc, record.mint, record.token.program, leastSlot);
  const holdings: Holdings = new Map();
  for (const [owner, amount] of accounts.flatMap(unpackRows)) {
    if (amount > 0n) holdings.set(owner, (holdings.get(owner) ?? 0n) + amount);
  }
  if (holdings.size <= MOST_HOLDERS) return holdings;
  return new Map([...holdings].toSorted(([, a], [, b]) => Number(b - a)).slice(0, MOST_HOLDERS));
}

/** Replaces the older of the two stored snapshots. The next is at a time that nobody outside can know. */
export async function takeSnapshot(
  settler: Settler,
  transaction: Transaction,
  booking: Booking,
  now: number,
): Promise<Booking> {
  const rows = [...(await readHoldings(settler, booking.books.slot))];
  const [first, second] = booking.books.snapshots.takenAt;
  const place = first <= second ? 0 : 1;
  // The last page is never full, which marks the end among pages left from a longer snapshot.
  for (let page = 0; page * ROWS_A_PAGE <= rows.length; page++) {
    transaction.replace(SNAPSHOTS, `${place}/${page}`, {
      rows: packRows(rows.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE)),
    });
  }
  const dueAt = now + randomInt(12 * HOUR_MS, 36 * HOUR_MS);
  return withBooks(booking, {
    snapshots: { takenAt: place === 0 ? [now, second] : [first, now], dueAt, isPinned: false },
  });
}

/** The newest snapshot that is old enough to stop a last-minute buyer, and not so old as to be unfair. */
export async function earlierHoldings(
  store: Store,
  { snapshots }: Treasury,
  now: number,
  isPinned: boolean,
): Promise<Holdings | undefined> {
  const usable = snapshots.takenAt.filter(
    (at) => isPinned || (now - at >= YOUNGEST_SNAPSHOT_MS && now - at <= OLDEST_SNAPSHOT_MS),
  );
  if (usable.length === 0) return undefined;
  const place = snapshots.takenAt.indexOf(Math.max(...usable));
  const holdings: Holdings = new Map();
  for (let page = 0; holdings.size === page * ROWS_A_PAGE; page++) {
    for (const [owner, amount] of unpackRows((await store.get(SNAPSHOTS, `${place}/${page}`)).rows))
      holdings.set(owner, amount);
  }
  return holdings;
}

export function withPin(booking: Booking, isPinned: boolean): Booking {
  return withBooks(booking, { snapshots: { ...booking.books.snapshots, isPinned } });
}
