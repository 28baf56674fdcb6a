import { isMindsOwn } from '../core/books/intent.ts';
import { TREASURY } from '../core/books/treasury.ts';
import { database } from '../core/lambda/database.ts';
import { tickJobSchema } from '../core/lambda/jobs.ts';
import { keepersOpenRouter } from '../core/lambda/openrouter.ts';
import { queueHandler, send } from '../core/lambda/queues.ts';
import { openStore } from '../core/store/store.ts';
import { runTick } from '../core/thinking/run-tick.ts';
import { COMMIT } from './tick.ts';

/** Runs a COMMIT tick, then hands the moves that policy approved to settle. */
export const handler = queueHandler('commit', tickJobSchema, async ({ mint, tick }, deadline) => {
  const store = openStore(database, mint);
  const progress = await runTick(COMMIT, {
    store,
    tick,
    deadline,
    openRouter: await keepersOpenRouter(),
  });
  const { intents } = await store.read(TREASURY);
  if (intents.some(isMindsOwn)) await send({ queue: 'settle', job: { job: 'settle', mint } });
  return progress;
});
