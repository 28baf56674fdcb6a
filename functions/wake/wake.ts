import { readBooking, writeBooking, type Booking } from '../core/books/booking.ts';
import { afterClaim, choresDue, isSnapshotDue, type Outlook } from '../core/books/chores.ts';
import { bookIncome, withPrices } from '../core/books/income.ts';
import { isReady } from '../core/books/intent.ts';
import { isShort } from '../core/books/treasury.ts';
import { viewWallet } from '../core/chain/wallet-view.ts';
import type { WakeReport } from '../core/lambda/jobs.ts';
import type { Solana } from '../core/lambda/solana.ts';
import { report } from '../core/lambda/telemetry.ts';
import { reportStuckMove } from '../core/lambda/troubles.ts';
import { LAUNCH_RECORD, type LaunchRecord } from '../core/mind/launch-record.ts';
import { maySign } from '../core/mind/state.ts';
import { readTerms, type Terms } from '../core/mind/terms.ts';
import type { Store } from '../core/store/store.ts';
import { agenda } from './agenda.ts';
import { withBrainstemAnnounced } from './announce.ts';

export async function wake(store: Store, connect: () => Promise<Solana>): Promise<WakeReport> {
  const [record, terms] = await Promise.all([store.read(LAUNCH_RECORD), readTerms(store)]);

  // The books are read before the chain, and nothing is booked if they have changed since.
  const { woken, seen } = await store.transact(async (transaction) => {
    const stored = await readBooking(transaction);
    const [intent] = stored.books.intents;
    const isSigning = maySign(terms, stored.purse, Date.now());
    reportStuckMove(stored.books, isSigning, Date.now());
    const isSettling = isReady(intent, isSigning, Date.now());
    // While a transaction is in flight, the balance may or may not show it.
    const outlook = intent?.attempt ? undefined : await lookOut(connect, record, terms, stored);
    const { booking, now } = outlook ?? { booking: stored, now: Date.now() };

    const chores = outlook && !isSettling ? choresDue(outlook) : [];
    const due = agenda({
      mint: store.mint,
      terms,
      booking,
      needsSettle:
        isSettling || chores.length > 0 || (!!outlook && isSnapshotDue(booking, terms, now)),
      afterClaim: outlook && chores[0]?.action === 'claim' ? afterClaim(outlook).purse : undefined,
      now,
    });
    const after = { ...booking, purse: withBrainstemAnnounced(transaction, due.purse, now) };
    const willCommit = due.dispatches.some(({ queue }) => queue === 'commit');
    await writeBooking(
      transaction,
      'wake',
      outlook && willCommit ? withPrices(after, outlook.view, now) : after,
    );
    const chainUnreadable = !intent?.attempt && !outlook;
    return { woken: { at: now, sent: due.dispatches, chainUnreadable }, seen: outlook };
  });
  // Only once it is written: until then, a move may have landed between the books and the view.
  if (seen && isShort(seen.booking.books)) report('BooksDisagree', { slot: seen.view.slot });
  return woken;
}

/** Reads the chain and books what has arrived. A wake goes on without it if the RPC is down. */
async function lookOut(
  connect: () => Promise<Solana>,
  record: LaunchRecord,
  terms: Terms,
  stored: Booking,
): Promise<Outlook | undefined> {
  try {
    const { rpc, keeperWallet } = await connect();
    const view = await viewWallet(rpc, { record, leastSlot: stored.books.slot, now: Date.now() });
    const now = Date.now();
    const booking = bookIncome(stored, view, terms, now);
    if (!view.price && booking.books.unpricedLamports > 0n)
      report('PriceUnusable', { slot: view.slot });
    if (view.creatorChanged) report('CreatorChanged', { creator: view.market.creator });
    return { booking, terms, view, keeperWallet, now };
  } catch (error) {
    report('ChainUnreadable', { error });
    return undefined;
  }
}
