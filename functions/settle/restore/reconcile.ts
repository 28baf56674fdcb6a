import { readBooking, withBooks, writeBooking } from '../../core/books/booking.ts';
import { bookIncome } from '../../core/books/income.ts';
import { hasBegun, isMindsOwn, type Intent } from '../../core/books/intent.ts';
import { TREASURY, type Mark } from '../../core/books/treasury.ts';
import { viewWallet } from '../../core/chain/wallet-view.ts';
import type { Reconciled } from '../../core/lambda/keeper-requests.ts';
import { readTerms } from '../../core/mind/terms.ts';
import { CLOSING_MS } from '../follow.ts';
import { tellEnd } from '../intents.ts';
import { settle } from '../settle.ts';
import type { Settler } from '../settler.ts';
import { enter, isUnplanned } from './enter.ts';
import { changeMatch, isStillAt } from './guard.ts';
import { examine } from './suspect.ts';
import { historyAfter, readIfOurs } from './unbooked.ts';

/**
 * Enters what the wallet signed and the books lack, oldest first, and then lets the mind sign again.
 * Only the keeper asks for it: done unasked, it would hide a thief who copies our memos.
 */
export async function reconcile(
  settler: Settler,
  isDryRun: boolean,
  deadline: number,
): Promise<Reconciled> {
  const { store, rpc, record, keeperWallet } = settler;
  if (!isDryRun && (await store.read(TREASURY)).intents[0]?.attempt)
    await settle(settler, deadline);
  const books = await store.read(TREASURY);
  const signed = books.intents[0]?.attempt?.signature;
  if (signed && !isDryRun) return { found: [], isDone: false };
  const [history, view, standing] = await Promise.all([
    historyAfter(settler, books),
    viewWallet(rpc, { record, leastSlot: books.slot, now: Date.now() }),
    readTerms(store),
  ]);
  const known = {
    coin: view.coin,
    terms: standing,
    tokenDecimals: books.tokenDecimals,
    keeperWallet,
  };

  const found: Reconciled['found'] = [];
  let { matchedTo } = books;
  let lastRead: Mark | undefined;
  for (const mark of history) {
    if (Date.now() > deadline - CLOSING_MS) break;
    const unbooked = mark.signature === signed ? undefined : await readIfOurs(settler, mark);
    const examined = unbooked && examine(unbooked, known);
    if (examined?.refusal && !isDryRun) return { found: [...found, examined], isDone: true };
    if (unbooked && !isDryRun) {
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
    if (examined) found.push(examined);
    lastRead = mark;
  }

  const isRead = lastRead === history.at(-1);
  if (isDryRun) return { found, isDone: isRead };
  const isMarked = !lastRead || (await changeMatch(store, { matchedTo }, { matchedTo: lastRead }));
  if (!isRead || !isMarked) return { found, isDone: false };
  await reopen(settler);
  return { found, isDone: true };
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
