import type { Context } from 'aws-lambda';
import * as z from 'zod';
import { errandsDue } from '../core/errands/send.ts';
import { database } from '../core/lambda/database.ts';
import { lazyFetcher } from '../core/lambda/fetcher.ts';
import { tickJobSchema, upkeepJobSchema } from '../core/lambda/jobs.ts';
import { keepersOpenRouter } from '../core/lambda/openrouter.ts';
import { queueHandler, send } from '../core/lambda/queues.ts';
import { watchHandler } from '../core/lambda/watch.ts';
import { PURSE } from '../core/purse/purse.ts';
import { openStore } from '../core/store/store.ts';
import { runTick } from '../core/thinking/run-tick.ts';
import { researchWith } from './tick.ts';
import { keepUp } from './upkeep.ts';
import { watchPurses } from './watch.ts';

const jobSchema = z.discriminatedUnion('job', [tickJobSchema, upkeepJobSchema]);

const fromQueue = queueHandler('research', jobSchema, async (job, deadline) => {
  const store = openStore(database, job.mint);
  const openRouter = await keepersOpenRouter();

  await using fetcher = lazyFetcher();
  const progress =
    job.job === 'upkeep'
      ? await keepUp(store, openRouter, job)
      : await runTick(researchWith(fetcher), { store, tick: job.tick, deadline, openRouter });
  for (const errand of errandsDue(job.mint, await store.read(PURSE), Date.now()))
    await send(errand);
  return progress;
});

const fromWatch = watchHandler(database, async (minds, deadline) => {
  const stores = minds.map(({ mint }) => openStore(database, mint));
  await watchPurses(stores, await keepersOpenRouter(), deadline);
});

/** Runs a RESEARCH tick, or the upkeep that needs no model, and sends the errands of either. It also watches all purses. */
export function handler(event: object, context: Context): Promise<unknown> {
  return 'watch' in event ? fromWatch(event, context) : fromQueue(event, context);
}
