import { setTimeout as sleep } from 'node:timers/promises';
import { isReady } from '../../functions/core/books/intent.ts';
import { TREASURY } from '../../functions/core/books/treasury.ts';
import type { WakeReport } from '../../functions/core/lambda/jobs.ts';
import { readEffectiveTerms } from '../../functions/core/mind/platform-pause.ts';
import { isStopped, maySign } from '../../functions/core/mind/state.ts';
import { PURSE } from '../../functions/core/purse/purse.ts';
import type { Store } from '../../functions/core/store/store.ts';
import { MINUTE_MS, SECOND_MS } from '../../functions/core/time.ts';
import { invoke } from './invoke.ts';
import type { Platform } from './platform.ts';
import { startProgress } from './progress.ts';

const LONGEST_WAIT_MS = 12 * MINUTE_MS;

export function wakeMind(platform: Platform, { mint }: Store): Promise<WakeReport> {
  return invoke(platform, 'wake', { mint });
}

/** Watches the tables, which know of all work, until what the wake started has ended. */
export async function waitForWake(
  platform: Platform,
  store: Store,
  woken: WakeReport,
): Promise<void> {
  await waitUntil(() => hasEnded(store, woken));
  if (woken.sent.some(({ queue }) => queue !== 'settle' && queue !== 'commit'))
    await waitForErrand(platform, store);
}

/** Until the errand, or every errand, has reported or been put off for longer than its queue will retry. */
export function waitForErrand(platform: Platform, store: Store, number?: number): Promise<void> {
  return waitUntil(async () => {
    const [terms, purse] = await Promise.all([
      readEffectiveTerms(store, store, platform.now()),
      store.read(PURSE),
    ]);
    const watched = purse.errands.filter((errand) => errand.number === (number ?? errand.number));
    return (
      isStopped(terms, purse) ||
      watched.every(
        ({ reportedAt, waitsUntil = 0 }) =>
          reportedAt !== undefined || waitsUntil > platform.now() + 2 * MINUTE_MS,
      )
    );
  });
}

async function waitUntil(isOver: () => Promise<boolean>): Promise<void> {
  const startedAt = Date.now();
  const deadline = startedAt + LONGEST_WAIT_MS;
  using progress = startProgress('Waiting for the work to end');
  for (let pauseMs = 25; !(await isOver()); pauseMs = Math.min(pauseMs * 1.3, 2_000)) {
    if (Date.now() > deadline)
      throw new Error(
        'The work has not ended in 12 minutes. The next wake sends it again; `minds status` shows where it stands.',
      );
    progress.show(
      `Waiting for the work to end: ${Math.round((Date.now() - startedAt) / SECOND_MS)} s`,
    );
    await sleep(pauseMs);
  }
}

async function hasEnded(store: Store, { at, sent }: WakeReport): Promise<boolean> {
  const [terms, purse] = await Promise.all([
    readEffectiveTerms(store, store, at),
    store.read(PURSE),
  ]);
  // After the purse, since a tick that has just ended leaves intents.
  const { intents, settledAt, unmatchedAt } = await store.read(TREASURY);
  const isOpen = sent.some(({ queue, job }) => {
    if (job.job === 'upkeep') return (purse.upkeptAt ?? 0) < at;
    return (
      job.job === 'tick' &&
      (queue === 'commit' || queue === 'research') &&
      purse[queue].endedTicks < job.tick &&
      purse[queue].openTick &&
      !isStopped(terms, purse)
    );
  });
  // Settle does nothing until the keeper has reconciled the books.
  if (unmatchedAt !== undefined) return !isOpen;
  const isSettling = sent.some(({ job }) => job.job === 'settle') && (settledAt ?? 0) < at;
  return !isOpen && !isSettling && !isReady(intents[0], maySign(terms, purse, at), at);
}
