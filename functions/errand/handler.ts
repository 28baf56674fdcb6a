import type { SQSBatchResponse } from 'aws-lambda';
import type { Worker } from '../core/errands/modes.ts';
import { database } from '../core/lambda/database.ts';
import type { Handler } from '../core/lambda/handler.ts';
import { errandJobSchema } from '../core/lambda/jobs.ts';
import { keepersOpenRouter } from '../core/lambda/openrouter.ts';
import { queueHandler } from '../core/lambda/queues.ts';
import { openStore } from '../core/store/store.ts';
import type { Kit } from './desk.ts';
import { runErrand } from './run-errand.ts';

export function errandHandler(worker: Worker, kits: readonly Kit[]): Handler<SQSBatchResponse> {
  return queueHandler(worker, errandJobSchema, async ({ mint, errand: number }, deadline) =>
    runErrand({
      store: openStore(database, mint),
      openRouter: await keepersOpenRouter(),
      worker,
      kits,
      number,
      deadline,
    }),
  );
}
