import { isReady, type Attempt, type Intent } from '../core/books/intent.ts';
import { TREASURY } from '../core/books/treasury.ts';
import { coinOf } from '../core/chain/wallet-view.ts';
import { SHORT_WAIT_MS, type Progress } from '../core/lambda/queues.ts';
import { report } from '../core/lambda/telemetry.ts';
import { maySign } from '../core/mind/state.ts';
import { readEffectiveTerms } from '../core/mind/platform-pause.ts';
import { PURSE } from '../core/purse/purse.ts';
import { MINUTE_MS, SECOND_MS } from '../core/time.ts';
import { bookAttempt } from './book-attempt.ts';
import { startChore } from './chores.ts';
import { CLOSING_MS, followToEnd } from './follow.ts';
import { changeFirstIntent } from './intents.ts';
import { signOnceMatched } from './restore/guard.ts';
import type { Settler } from './settler.ts';

const WAIT_MS = { least: 5 * SECOND_MS, most: 30 * MINUTE_MS };

/**
 * Takes intents one at a time, and then the platform's own chores. Each round starts from what is
 * stored, so a crash anywhere is safe and a long reward goes on in the next invocation.
 */
export async function settle(settler: Settler, deadline: number): Promise<Progress> {
  const { store } = settler;
  const choresTried = new Set<string>();
  while (Date.now() < deadline - CLOSING_MS) {
    const [books, terms, purse] = await Promise.all([
      store.read(TREASURY),
      readEffectiveTerms(store),
      store.read(PURSE),
    ]);
    if (books.unmatchedAt !== undefined) return 'done';
    const [intent] = books.intents;
    if (!isReady(intent, maySign(terms, purse, Date.now()), Date.now())) {
      if (await startChore(settler, choresTried)) continue;
      const waitMs = (books.intents[0]?.waitsUntil ?? Infinity) - Date.now();
      return waitMs > 0 && waitMs <= SHORT_WAIT_MS ? 'later' : 'done';
    } else if (intent.attempt)
      await seeThrough(settler, intent, intent.attempt, books.slot, deadline);
    else
      await signOnceMatched(settler, intent).catch((error: unknown) =>
        putOff(settler, intent, error),
      );
  }
  return 'later';
}

async function seeThrough(
  settler: Settler,
  intent: Intent,
  attempt: Attempt,
  signedAtSlot: bigint,
  deadline: number,
): Promise<void> {
  const fate = await followToEnd(settler.rpc, attempt, deadline, signedAtSlot);
  if (fate === 'pending') return;
  const coin = await coinOf(settler.record);
  const isBooked = await changeFirstIntent(settler.store, intent, async (round) =>
    bookAttempt(round, attempt, fate, coin),
  );
  const metric =
    fate === 'expired' ? 'AttemptsExpired' : fate.failed ? 'MovesFailed' : 'MovesLanded';
  if (isBooked)
    report(metric, { intent: intent.id, batch: intent.batch, signature: attempt.signature });
}

/** A move that cannot be prepared waits, the longer the older it is, and claims go on meanwhile. */
async function putOff({ store }: Settler, intent: Intent, error: unknown): Promise<void> {
  report('MovesDelayed', { intent: intent.id, error });
  await changeFirstIntent(store, intent, async ({ booking, now }) => {
    const waitMs = Math.min(
      Math.max(now - intent.approvedAt, WAIT_MS.least),
      intent.batches ? SHORT_WAIT_MS : WAIT_MS.most,
    );
    return { booking, intent: { ...intent, waitsUntil: now + waitMs } };
  });
}
