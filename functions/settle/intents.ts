import { isDeepStrictEqual } from 'node:util';
import { readBooking, withBooks, writeBooking, type Booking } from '../core/books/booking.ts';
import { isMindsOwn, type Intent } from '../core/books/intent.ts';
import { readEffectiveTerms } from '../core/mind/platform-pause.ts';
import type { Terms } from '../core/mind/terms.ts';
import { publishNotice } from '../core/record/notices.ts';
import { OUTCOMES, withOutcomes } from '../core/record/outcomes.ts';
import { publishTick } from '../core/record/tick-record.ts';
import type { Store } from '../core/store/store.ts';
import type { Transaction } from '../core/store/transaction.ts';
import { outcomeStep, type End } from './outcome.ts';

export interface Round {
  transaction: Transaction;
  booking: Booking;
  terms: Terms;
  intent: Intent;
  now: number;
}

/** The books and the intent after a round. With `end`, the intent is over. */
export interface Change {
  booking: Booking;
  intent: Intent;
  end?: End;
}

/**
 * Moves the first intent on, unless someone else has since it was `seen`. The terms are read in the
 * transaction, so nothing is signed once a pause or a tighter limit has been written.
 */
export function changeFirstIntent(
  store: Store,
  seen: Intent,
  decide: (round: Round) => Promise<Change>,
): Promise<boolean> {
  return store.transact(async (transaction) => {
    const [before, terms] = await Promise.all([
      readBooking(transaction),
      readEffectiveTerms(store, transaction),
    ]);
    const [first, ...later] = before.books.intents;
    if (!isDeepStrictEqual(first, seen)) return false;
    const { booking, intent, end } = await decide({
      transaction,
      booking: before,
      terms,
      intent: seen,
      now: Date.now(),
    });
    await writeBooking(
      transaction,
      'settle',
      withBooks(booking, { intents: end ? later : [intent, ...later] }),
    );
    if (end) await tellEnd(transaction, { booking, intent, end }, later.some(isMindsOwn));
    return true;
  });
}

/** Tells COMMIT how its move ended. With a tick's last move, the tick becomes public. */
export async function tellEnd(
  transaction: Transaction,
  { booking, intent, end }: Required<Change>,
  hasMoreMoves: boolean,
): Promise<void> {
  const now = Date.now();
  const step = outcomeStep(intent, end, booking.books.tokenDecimals);
  // Claims and the purse's share are routine, and stand in the ledger alone.
  if (!step) return;
  if (!isMindsOwn(intent))
    return publishNotice(transaction, 'settle', { ...step, text: `Wind-down: ${step.text}` }, now);

  const { recent, unpublished } = await transaction.read(OUTCOMES);
  const tick = unpublished && { ...unpublished, steps: [...unpublished.steps, step] };
  if (tick && !hasMoreMoves) publishTick(transaction, 'settle', tick);
  transaction.write(OUTCOMES, {
    recent: withOutcomes(recent, [step], now),
    unpublished: hasMoreMoves ? tick : undefined,
  });
}
