import { readBooking, withBooks, writeBooking, type Booking } from '../core/books/booking.ts';
import { choresDue, isSnapshotDue } from '../core/books/chores.ts';
import { bookIncome } from '../core/books/income.ts';
import { newIntent, type AnyMove } from '../core/books/intent.ts';
import { viewWallet } from '../core/chain/wallet-view.ts';
import { report } from '../core/lambda/telemetry.ts';
import { readEffectiveTerms } from '../core/mind/platform-pause.ts';
import { HOUR_MS } from '../core/time.ts';
import { takeSnapshot } from './rewards/snapshots.ts';
import type { Settler } from './settler.ts';

/**
 * Books what has arrived, and puts the platform's next move first in line. False when none is due.
 * Each kind is tried once an invocation, so one that is refused waits for the next wake.
 */
export async function startChore(settler: Settler, tried: Set<string>): Promise<boolean> {
  const { store, rpc, record, keeperWallet } = settler;
  const started = await store.transact(async (transaction) => {
    const [stored, terms] = await Promise.all([
      readBooking(transaction),
      readEffectiveTerms(store, transaction),
    ]);
    if (stored.books.intents[0]?.attempt) return 'another';
    const view = await viewWallet(rpc, { record, leastSlot: stored.books.slot, now: Date.now() });
    const now = Date.now();
    let booking = bookIncome(stored, view, terms, now);
    const chore = choresDue({ booking, terms, view, keeperWallet, now }).find(
      ({ action }) => !tried.has(action),
    );

    if (chore) booking = withChore(booking, chore, now);
    else if (isSnapshotDue(booking, terms, now)) {
      const before = booking;
      booking = await takeSnapshot(settler, transaction, booking, now).catch((error: unknown) => {
        report('ChainUnreadable', { error });
        return withBooks(before, {
          snapshots: { ...before.books.snapshots, dueAt: now + HOUR_MS },
        });
      });
    }
    if (!chore) booking = withBooks(booking, { settledAt: now });
    // With the claim booked, the ticks that were waiting for it may begin.
    const { claimingUntil, ...unblocked } = booking.purse;
    await writeBooking(
      transaction,
      'settle',
      claimingUntil && chore?.action !== 'claim' ? { ...booking, purse: unblocked } : booking,
    );
    return chore?.action;
  });
  if (started) tried.add(started);
  return started !== undefined;
}

function withChore(booking: Booking, move: AnyMove, now: number): Booking {
  const { platformMoves, intents, lastMoves } = booking.books;
  const isWindDown = move.action !== 'claim' && move.action !== 'purse_share';
  const intent = newIntent({
    id: `P${platformMoves + 1}`,
    approvedAt: now,
    move,
    reason: isWindDown ? 'wind_down' : move.action,
  });
  return withBooks(booking, {
    platformMoves: platformMoves + 1,
    intents: [intent, ...intents],
    lastMoves: isWindDown ? { ...lastMoves, [`wind_down ${move.action}`]: now } : lastMoves,
  });
}
