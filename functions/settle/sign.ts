import { bookedLamports, TREASURY } from '../core/books/treasury.ts';
import { viewWallet } from '../core/chain/wallet-view.ts';
import { LAUNCH_RECORD } from '../core/mind/launch-record.ts';
import { isStopped } from '../core/mind/state.ts';
import { TERMS } from '../core/mind/terms.ts';
import { lamports, most } from '../core/money.ts';
import { judge } from '../core/policy/judge.ts';
import { PURSE } from '../core/purse/purse.ts';
import { endIntent } from './end-intent.ts';
import type { Settler } from './settler.ts';
import { prepareAttempt } from './transaction.ts';

/** Judges the first intent again, and stores its signed bytes or its refusal. It sends nothing. */
export async function signIntent(settler: Settler, intentId: string): Promise<void> {
  const { store, rpc, signer } = settler;
  const [{ wallet }, purse] = await Promise.all([store.read(LAUNCH_RECORD), store.read(PURSE)]);
  if (signer.address !== wallet)
    throw new Error(`The seed no longer derives the wallet ${wallet}. Restore the seed.`);

  // The terms are read in the transaction, so nothing is signed once a pause has been written.
  await store.transact(async (transaction) => {
    const [terms, books] = await Promise.all([transaction.read(TERMS), transaction.read(TREASURY)]);
    const [intent, ...later] = books.intents;
    if (intent?.id !== intentId || intent.attempt) return;

    const view = await viewWallet(rpc, wallet, books.slot, Date.now());
    const shortfallLamports = lamports(most(0n, bookedLamports(books) - view.walletLamports));
    const verdict = judge(
      { ...intent.move, planned: true },
      // Nothing is ahead of the first intent, and its own hold is not counted against it.
      {
        stopped: isStopped(terms, purse),
        limits: terms.limits,
        books: { ...books, shortfallLamports },
        ahead: [],
        now: Date.now(),
      },
    );
    if ('refused' in verdict) return endIntent(transaction, intent, verdict);

    const attempt = await prepareAttempt(settler, verdict.approved, intent, view.slot);
    if (!attempt) return endIntent(transaction, intent, { refused: ['simulation_failed'] });
    transaction.write(TREASURY, { ...books, intents: [{ ...intent, attempt }, ...later] });
  });
}
