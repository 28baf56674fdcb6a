import { setTimeout as sleep } from 'node:timers/promises';
import { isReady } from '../../functions/core/books/intent.ts';
import { TREASURY } from '../../functions/core/books/treasury.ts';
import type { WakeReport } from '../../functions/core/lambda/jobs.ts';
import { isStopped, maySign } from '../../functions/core/mind/state.ts';
import { readTerms } from '../../functions/core/mind/terms.ts';
import { PURSE } from '../../functions/core/purse/purse.ts';
import type { Store } from '../../functions/core/store/store.ts';
import { MINUTE_MS } from '../../functions/core/time.ts';
import { invoke } from './invoke.ts';
import type { Platform } from './platform.ts';

const LONGEST_WAIT_MS = 12 * MINUTE_MS;

export function wakeMind(platform: Platform, { mint }: Store): Promise<WakeReport> {
  return invoke(platform, 'wake', { mint });
}

/** Watches the tables, which know of all work, until what the wake started has ended. */
export async function waitForWake(store: Store, woken: WakeReport): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (
    let pauseMs = 25;
    !(await hasEnded(store, woken));
    pauseMs = Math.min(pauseMs * 1.3, 2_000)
  ) {
    if (Date.now() > deadline)
      throw new Error(
        "The wake's work has not ended in 12 minutes. The next wake sends it again; `minds status` shows where it stands.",
      );
    await sleep(pauseMs);
  }
}

async function hasEnded(store: Store, { at, sent }: WakeReport): Promise<boolean> {
  const [terms, purse] = await Promise.all([readTerms(store, at), store.read(PURSE)]);
  // After the purse, since a tick that has just ended leaves intents.
  const { intents, settledAt } = await store.read(TREASURY);
  const isOpen = sent.some(({ queue, job }) => {
    if (job.job === 'upkeep') return (purse.upkeptAt ?? 0) < at;
    return (
      job.job === 'tick' &&
      queue !== 'settle' &&
      purse[queue].endedTicks < job.tick &&
      purse[queue].openTick &&
      !isStopped(terms, purse)
    );
  });
  const isSettling = sent.some(({ job }) => job.job === 'settle') && (settledAt ?? 0) < at;
  return !isOpen && !isSettling && !isReady(intents[0], maySign(terms, purse, at), at);
}
