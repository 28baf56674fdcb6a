import { errandId, errandKey, errandsOf, roundsOf } from '../core/errands/errand.ts';
import { WAITS, type Worker } from '../core/errands/modes.ts';
import { SHORT_WAIT_MS, type Progress } from '../core/lambda/queues.ts';
import { report } from '../core/lambda/telemetry.ts';
import type { OpenRouter } from '../core/openrouter/client.ts';
import { NO_PROVENANCE, startLineage } from '../core/provenance/lineage.ts';
import type { Store } from '../core/store/store.ts';
import { DAY_MS } from '../core/time.ts';
import type { ErrandDesk, Kit } from './desk.ts';
import { fileReport } from './file-report.ts';
import { releaseErrand, RunLostError, takeErrand } from './lane.ts';
import { failed, work, type Outcome } from './work.ts';

const MOST_CRASHES = 4;
const LONGEST_WAIT_MS = 3 * DAY_MS;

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
  const lineage = startLineage(Date.now(), rounds.at(-1)?.direct);
  for (const earlier of [errand, ...rounds.slice(-1)]) {
    lineage.inherit(earlier);
    for (const parent of earlier.parents) lineage.inherit(NO_PROVENANCE, parent);
  }
  const desk: ErrandDesk = {
    store,
    errand,
    runs: open.runs,
    failures: open.failures,
    deadline,
    answers: rounds.length,
    lineage,
    rounds,
  };

  try {
    let outcome: Outcome;
    if (open.crashes > MOST_CRASHES)
      outcome = failed(errand, 'its worker crashed each time that it was run');
    else if (!openRouter) outcome = failed(errand, 'the keeper has set no OpenRouter key');
    else outcome = await work(desk, openRouter, errand.mode === 'child' ? [] : kits);

    if ('waitsUntil' in outcome) {
      if (outcome.waitsUntil - errand.at < LONGEST_WAIT_MS) {
        await releaseErrand(desk, outcome);
        return outcome.waitsUntil - Date.now() < SHORT_WAIT_MS ? 'later' : 'done';
      }
      outcome = failed(errand, `it waited three days, and ${WAITS[outcome.waitsFor]}`);
    }
    await fileReport(desk, outcome);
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
