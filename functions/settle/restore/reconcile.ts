import { readBooking, withBooks, writeBooking } from '../../core/books/booking.ts';
import { bookIncome } from '../../core/books/income.ts';
import { hasBegun, isMindsOwn, type Intent } from '../../core/books/intent.ts';
import { TREASURY, type Mark } from '../../core/books/treasury.ts';
import type { Coin } from '../../core/chain/pump/addresses.ts';
import { viewWallet } from '../../core/chain/wallet-view.ts';
import type { Reconciled } from '../../core/lambda/keeper-requests.ts';
import { readTerms } from '../../core/mind/terms.ts';
import { CLOSING_MS } from '../follow.ts';
import { tellEnd } from '../intents.ts';
import { settle } from '../settle.ts';
import type { Settler } from '../settler.ts';
import { enter, isUnplanned } from './enter.ts';
import { changeMatch, isStillAt } from './guard.ts';
import { historyAfter, readIfOurs, sentBy, type Unbooked } from './unbooked.ts';

/**
 * Enters what the wallet signed and the books lack, oldest first, and then lets the mind sign again.
 * Only the keeper asks for it: done unasked, it would hide a thief who copies our memos.
 */
export async function reconcile(
  settler: Settler,
  isDryRun: boolean,
  deadline: number,
): Promise<Reconciled> {
  const { store, rpc, record } = settler;
  if (!isDryRun && (await store.read(TREASURY)).intents[0]?.attempt)
    await settle(settler, deadline);
  const books = await store.read(TREASURY);
  const signed = books.intents[0]?.attempt?.signature;
  if (signed && !isDryRun) return { found: [], isDone: false };
  const [history, view] = await Promise.all([
    historyAfter(settler, books),
    viewWallet(rpc, { record, leastSlot: books.slot, now: Date.now() }),
  ]);

  const found: Reconciled['found'] = [];
  let { matchedTo } = books;
  let lastRead: Mark | undefined;
  for (const mark of history) {
    if (Date.now() > deadline - CLOSING_MS) break;
    const unbooked = mark.signature === signed ? undefined : await readIfOurs(settler, mark);
    const sent = unbooked && sentBy(unbooked, view.coin);
    if (unbooked && !isDryRun) {
      assertNoTheft(unbooked, view.coin, settler);
      const isEntered = await store.transact(async (transaction) => {
        const [booking, terms] = await Promise.all([
          readBooking(transaction),
          readTerms(transaction),
        ]);
        if (!isStillAt(booking.books, { matchedTo })) return false;
        await enter({ transaction, booking, terms, now: Date.now() }, unbooked, view);
        return true;
      });
      if (!isEntered) return { found, isDone: false };
      matchedTo = mark;
    }
    if (unbooked && sent)
      found.push({
        signature: mark.signature,
        intent: unbooked.intentId,
        batch: unbooked.batch,
        ...sent,
      });
    lastRead = mark;
  }

  const isRead = lastRead === history.at(-1);
  if (isDryRun) return { found, isDone: isRead };
  const isMarked = !lastRead || (await changeMatch(store, { matchedTo }, { matchedTo: lastRead }));
  if (!isRead || !isMarked) return { found, isDone: false };
  await reopen(settler);
  return { found, isDone: true };
}

/** The platform's own moves have rules narrow enough to tell a copied memo by. */
function assertNoTheft(unbooked: Unbooked, coin: Coin, { keeperWallet }: Settler): void {
  const { reason, landing } = unbooked;
  const { sentSol, to } = sentBy(unbooked, coin);
  if (reason === 'claim' && sentSol !== '0')
    throw new Error(
      `${landing.signature} calls itself a claim, and sent ${sentSol} SOL to ${to ?? 'fees'}. A claim sends nothing, so take the seed for stolen.`,
    );
  if (reason === 'purse_share' && to && to !== keeperWallet)
    throw new Error(
      `${landing.signature} calls itself the purse's share, and sent ${sentSol} SOL to ${to}, which is not the keeper's wallet. If it was then, set it again for this run. If not, take the seed for stolen.`,
    );
}

/** A move that has not begun was decided on books that were wrong, so it is refused. */
function reopen({ store, rpc, record }: Settler): Promise<void> {
  const goesOn = (intent: Intent): boolean => hasBegun(intent) && !isUnplanned(intent);
  return store.transact(async (transaction) => {
    const [stored, terms] = await Promise.all([readBooking(transaction), readTerms(transaction)]);
    const { intents, unmatchedAt, slot } = stored.books;
    if (unmatchedAt === undefined) return;
    const view = await viewWallet(rpc, { record, leastSlot: slot, now: Date.now() });
    const [kept, ended] = [intents.filter(goesOn), intents.filter((intent) => !goesOn(intent))];
    const booking = withBooks(bookIncome(stored, view, terms, Date.now()), {
      unmatchedAt: undefined,
      intents: kept,
    });
    await writeBooking(transaction, 'settle', booking);
    for (const [index, intent] of ended.entries()) {
      await tellEnd(
        transaction,
        {
          booking,
          intent,
          end: hasBegun(intent) ? { how: 'done' } : { how: 'refused', codes: ['books_disagree'] },
        },
        [...kept, ...ended.slice(index + 1)].some(isMindsOwn),
      );
    }
  });
}
