import { errandId, errandKey, errandsOf, roundsOf } from '../core/errands/errand.ts';
import type { Worker } from '../core/errands/modes.ts';
import type { Progress } from '../core/lambda/queues.ts';
import { report } from '../core/lambda/telemetry.ts';
import type { OpenRouter } from '../core/openrouter/client.ts';
import type { Store } from '../core/store/store.ts';
import { DAY_MS, MINUTE_MS } from '../core/time.ts';
import type { ErrandDesk, Kit } from './desk.ts';
import { fileReport, releaseErrand, RunLostError, takeErrand } from './lane.ts';
import { failed, work, type Outcome } from './work.ts';

const MOST_CRASHES = 4;
const LONGEST_WAIT_MS = 3 * DAY_MS;
/** A wait that the queue can cover. After a longer one, a wake sends the errand again. */
const SHORT_WAIT_MS = 2 * MINUTE_MS;

export interface ErrandJob {
  store: Store;
  openRouter: OpenRouter | undefined;
  worker: Worker;
  kits: readonly Kit[];
  number: number;
  deadline: number;
}

/** Takes an errand, works from where it stood, and files its one report or sets it to wait. */
export async function runErrand({
  store,
  openRouter,
  worker,
  kits,
  number,
  deadline,
}: ErrandJob): Promise<Progress> {
  const open = await takeErrand(store, worker, number, deadline);
  if (typeof open !== 'object') return open ?? 'done';
  const errand = await store.get(errandsOf(worker), errandKey(number));
  const rounds = await Array.fromAsync(
    store.each(roundsOf(worker), { startsWith: `${errandKey(number)}/` }),
  );
  const sources = new Set([errand.askedBy, ...rounds.flatMap((round) => round.sources)]);
  const desk: ErrandDesk = {
    store,
    errand,
    runs: open.runs,
    deadline,
    answers: rounds.length,
    sources,
  };

  try {
    let outcome: Outcome;
    if (open.crashes > MOST_CRASHES)
      outcome = failed(errand, 'its worker crashed each time that it was run');
    else if (!openRouter) outcome = failed(errand, 'the keeper has set no OpenRouter key');
    else outcome = await work(desk, openRouter, errand.mode === 'child' ? [] : kits, rounds);

    if ('waitsUntil' in outcome) {
      if (outcome.waitsUntil - errand.at < LONGEST_WAIT_MS) {
        await releaseErrand(desk, outcome.waitsUntil);
        return outcome.waitsUntil - Date.now() < SHORT_WAIT_MS ? 'later' : 'done';
      }
      outcome = failed(errand, `it waited three days, and ${outcome.why}`);
    }
    await fileReport(desk, { ...outcome, sources: [...sources] });
    report(outcome.ending === 'failed' ? 'ErrandsFailed' : 'Errands', {
      errand: errandId(number),
      ending: outcome.ending,
      steps: desk.answers,
    });
    return 'done';
  } catch (error) {
    if (error instanceof RunLostError) return 'done';
    // If this fails too, the lease runs out by itself.
    await releaseErrand(desk).catch(() => undefined);
    throw error;
  }
}
