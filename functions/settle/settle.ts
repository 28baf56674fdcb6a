import { setTimeout as sleep } from 'node:timers/promises';
import { TREASURY } from '../core/books/treasury.ts';
import type { Progress } from '../core/lambda/queues.ts';
import { report } from '../core/lambda/telemetry.ts';
import { SECOND_MS } from '../core/time.ts';
import { endIntent, retireAttempt } from './end-intent.ts';
import { sendAndFollow } from './follow.ts';
import type { Settler } from './settler.ts';
import { signIntent } from './sign.ts';

/** Enough for one more round, even if its requests are slow. */
const CLOSING_MS = 45 * SECOND_MS;
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 2 * SECOND_MS;

/** Takes intents one at a time. Each round starts from what is stored, so a crash anywhere is safe. */
export async function settleIntents(settler: Settler, deadline: number): Promise<Progress> {
  let pauseMs = FIRST_PAUSE_MS;
  while (Date.now() < deadline - CLOSING_MS) {
    const [intent] = (await settler.store.read(TREASURY)).intents;
    if (!intent) return 'done';
    if (!intent.attempt) {
      await signIntent(settler, intent.id);
      continue;
    }
    const fate = await sendAndFollow(settler.rpc, intent.attempt);
    if (fate === 'pending') {
      await sleep(pauseMs);
      pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
      continue;
    }
    const { signature } = intent.attempt;
    const isBooked = await settler.store.transact(async (transaction) => {
      const [current] = (await transaction.read(TREASURY)).intents;
      if (current?.attempt?.signature !== signature) return false;
      await (fate === 'expired'
        ? retireAttempt(transaction, current)
        : endIntent(transaction, current, fate));
      return true;
    });
    if (!isBooked) continue;
    if (fate === 'expired') report('AttemptsExpired', { intent: intent.id, signature });
    else report(fate.failed ? 'MovesFailed' : 'MovesLanded', { intent: intent.id, signature });
  }
  return 'later';
}
