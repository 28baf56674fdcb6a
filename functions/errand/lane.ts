import { workerOf, type Worker } from '../core/errands/modes.ts';
import { readEffectiveTerms } from '../core/mind/platform-pause.ts';
import { isStopped } from '../core/mind/state.ts';
import { PURSE, withErrand, type OpenErrand, type Purse } from '../core/purse/purse.ts';
import type { Store } from '../core/store/store.ts';
import type { Transaction } from '../core/store/transaction.ts';
import type { Run } from './desk.ts';

export class RunLostError extends Error {}

/** Takes an errand's lease. Undefined when it has reported, is someone else's, or its mind is stopped. */
export function takeErrand(
  store: Store,
  worker: Worker,
  number: number,
  deadline: number,
): Promise<OpenErrand | 'later' | undefined> {
  return store.transact(async (transaction) => {
    const [terms, purse] = await Promise.all([
      readEffectiveTerms(store, transaction),
      transaction.read(PURSE),
    ]);
    const open = purse.errands.find((errand) => errand.number === number);
    if (
      !open ||
      open.reportedAt !== undefined ||
      workerOf(open.mode) !== worker ||
      isStopped(terms, purse)
    )
      return undefined;
    if (Math.max(open.leaseUntil ?? 0, open.waitsUntil ?? 0) > Date.now()) return 'later';
    const taken = {
      ...open,
      runs: open.runs + 1,
      crashes: open.crashes + 1,
      leaseUntil: deadline,
      waitsUntil: undefined,
    };
    transaction.write(PURSE, withErrand(purse, number, taken));
    return taken;
  });
}

/** The purse and this errand's place in it, so long as the run still holds the lease. */
export async function readOwn(
  transaction: Transaction,
  { errand, runs }: Run,
): Promise<{ purse: Purse; open: OpenErrand }> {
  const purse = await transaction.read(PURSE);
  const open = purse.errands.find(({ number }) => number === errand.number);
  if (open?.runs !== runs || open.reportedAt !== undefined) throw new RunLostError();
  return { purse, open };
}

/** Gives the lease up. With a `wait` the errand is only waiting, and the run does not count as a crash. */
export function releaseErrand(
  run: Run,
  wait?: Pick<OpenErrand, 'waitsUntil' | 'waitsFor'>,
): Promise<void> {
  return run.store.transact(async (transaction) => {
    const { purse, open } = await readOwn(transaction, run);
    const crashes = wait ? 0 : open.crashes;
    transaction.write(
      PURSE,
      withErrand(purse, open.number, {
        leaseUntil: undefined,
        waitsUntil: wait?.waitsUntil,
        waitsFor: wait?.waitsFor,
        crashes,
        failures: run.failures,
      }),
    );
  });
}
