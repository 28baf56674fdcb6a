import { withBooks, writeBooking, type Booking } from '../../core/books/booking.ts';
import { isMindsOwn, newIntent, type Intent } from '../../core/books/intent.ts';
import type { WalletView } from '../../core/chain/wallet-view.ts';
import { trusted } from '../../core/memory/trusted.ts';
import { withAccount } from '../../core/purse/purse.ts';
import { publishNotice } from '../../core/record/notices.ts';
import { OUTCOMES, withOutcomes } from '../../core/record/outcomes.ts';
import { bookAttempt } from '../book-attempt.ts';
import { tellEnd, type Change, type Round } from '../intents.ts';
import { outcomeStep } from '../outcome.ts';
import { catchUp } from './catch-up.ts';
import { infer, isBatchOf, wasMindsOwn } from './infer.ts';
import type { Unbooked } from './unbooked.ts';

/** Stands for the tick in entries whose own tick is no longer in the tables. */
const LOST_TICK = 'lost';

/** A reward whose payout was lost. It stays open for its later batches, and can never go on. */
export const isUnplanned = ({ move, batches }: Intent): boolean =>
  move.action === 'reward_holders' && !batches;

/** Books one transaction: as the next batch of an intent that the tables still have, or by itself. */
export async function enter(
  round: Omit<Round, 'intent'>,
  found: Unbooked,
  view: WalletView,
): Promise<void> {
  const { transaction, terms, now } = round;
  const { move, attempt } = infer(found, view.coin, terms.limits.payees);
  const { intents, unmatchedAt = now } = round.booking.books;
  const open = intents.find((intent) => isBatchOf(intent, found, move));
  const others = intents.filter((intent) => intent !== open);
  const intent =
    open ??
    newIntent({
      id: `${found.intentId}.${found.batch}`,
      tick: wasMindsOwn(found) ? LOST_TICK : undefined,
      approvedAt: now,
      move,
      reason: found.reason,
    });

  // What a claim brought is found in the wallet, and a wake may have booked it already.
  const landing =
    move.action === 'claim' ? { ...found.landing, lamportsGained: () => 0n } : found.landing;
  const { booking, funding } = catchUp(round.booking, found, move, { view, terms, now });
  const change = bookAttempt({ ...round, booking, intent }, attempt, landing, view.coin);
  const end = open && isUnplanned(open) && !landing.failed ? undefined : change.end;

  const after = withBooks(change.booking, {
    unmatchedAt,
    intents: open && !end ? [change.intent, ...others] : others,
  });
  const isTickLost = funding || (!open && isMindsOwn(intent));
  await writeBooking(transaction, 'settle', isTickLost ? notesRead(after) : after);
  if (funding) {
    const { move: funded, creditNanoUsd } = funding;
    await tellOfLost(round, {
      booking,
      intent: { ...intent, tick: LOST_TICK, move: funded },
      end: { how: 'done', creditNanoUsd },
    });
  }
  if (!end) return;
  if (open) await tellEnd(transaction, { ...change, end }, others.some(isMindsOwn));
  else await tellOfLost(round, { ...change, end });
}

/** The lost tick may have acted on a note that is unread again, and must not be asked twice. */
function notesRead(booking: Booking): Booking {
  const { purse } = booking;
  return { ...booking, purse: withAccount(purse, 'commit', { notesSeen: purse.notes }) };
}

async function tellOfLost(
  { transaction, now }: Omit<Round, 'intent'>,
  { booking, intent, end }: Required<Change>,
): Promise<void> {
  const outcome = outcomeStep(intent, end, booking.books.tokenDecimals);
  if (!outcome) return;
  const step = { ...outcome, text: trusted`Found on the chain after a restore: ${outcome.text}` };
  publishNotice(transaction, 'settle', step, now);
  if (!isMindsOwn(intent)) return;
  const outcomes = await transaction.find(OUTCOMES);
  transaction.write(OUTCOMES, {
    ...outcomes,
    recent: withOutcomes(outcomes?.recent ?? [], [step], now),
  });
}
