import { isDeepStrictEqual } from 'node:util';
import { postEntry } from '../core/books/ledger.ts';
import { TREASURY } from '../core/books/treasury.ts';
import type { SolanaRpc } from '../core/chain/rpc.ts';
import { viewWallet } from '../core/chain/wallet-view.ts';
import type { WakeReport } from '../core/lambda/jobs.ts';
import { report } from '../core/lambda/telemetry.ts';
import { LAUNCH_RECORD } from '../core/mind/launch-record.ts';
import { TERMS } from '../core/mind/terms.ts';
import { formatSol } from '../core/money.ts';
import { PURSE } from '../core/purse/purse.ts';
import { publishFigures } from '../core/record/figures.ts';
import type { Store } from '../core/store/store.ts';
import { agenda } from './agenda.ts';
import { bookIncome } from './income.ts';

export async function wake(store: Store, connect: () => Promise<SolanaRpc>): Promise<WakeReport> {
  const [{ wallet }, terms] = await Promise.all([store.read(LAUNCH_RECORD), store.read(TERMS)]);

  // The books are read before the chain, and nothing is booked if they have changed since.
  return store.transact(async (transaction) => {
    const [books, purse] = await Promise.all([transaction.read(TREASURY), transaction.read(PURSE)]);
    // While a move is in flight, the balance may or may not show it.
    const isStill = books.intents.length === 0;
    const view = isStill
      ? await connect()
          .then((rpc) => viewWallet(rpc, wallet, books.slot, Date.now()))
          .catch((error: unknown) => report('ChainUnreadable', { error }))
      : undefined;

    const now = Date.now();
    const booked = view
      ? bookIncome({ books, purse, entries: [] }, view, terms.thinking, now)
      : { books, purse, entries: [] };
    for (const { book, entry } of booked.entries) postEntry(transaction, 'wake', book, entry);
    if (booked.books !== books) {
      transaction.write(TREASURY, booked.books);
      await publishFigures(transaction, 'wake', booked.books);
    }
    const { shortfallLamports } = booked.books;
    if (shortfallLamports > 0n)
      report('BooksDisagree', { shortfallSol: formatSol(shortfallLamports) });

    const due = agenda(store.mint, terms, booked.purse, booked.books, now);
    if (!isDeepStrictEqual(due.purse, purse)) transaction.write(PURSE, due.purse);
    return { at: now, sent: due.dispatches, chainUnreadable: isStill && !view };
  });
}
