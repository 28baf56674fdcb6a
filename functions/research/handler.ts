import * as z from 'zod';
import { database } from '../core/lambda/database.ts';
import { tickJobSchema, upkeepJobSchema } from '../core/lambda/jobs.ts';
import { keepersOpenRouter } from '../core/lambda/openrouter.ts';
import { queueHandler } from '../core/lambda/queues.ts';
import { openStore } from '../core/store/store.ts';
import { runTick } from '../core/thinking/run-tick.ts';
import { RESEARCH } from './tick.ts';
import { keepUp } from './upkeep.ts';

const jobSchema = z.discriminatedUnion('job', [tickJobSchema, upkeepJobSchema]);

/** Runs a RESEARCH tick, or the upkeep that needs OpenRouter and no model. */
export const handler = queueHandler('research', jobSchema, async (job, deadline) => {
  const store = openStore(database, job.mint);
  const openRouter = await keepersOpenRouter();
  if (job.job === 'tick') return runTick(RESEARCH, { store, tick: job.tick, deadline, openRouter });
  await keepUp(store, openRouter, job);
  return 'done';
});
