import type { Context } from 'aws-lambda';
import { database } from '../core/lambda/database.ts';
import { lambdaHandler } from '../core/lambda/handler.ts';
import { settleJobSchema } from '../core/lambda/jobs.ts';
import { keeperRequestSchema } from '../core/lambda/keeper-requests.ts';
import { queueHandler } from '../core/lambda/queues.ts';
import { watchHandler } from '../core/lambda/watch.ts';
import { openStore } from '../core/store/store.ts';
import { answerKeeper } from './keeper.ts';
import { settle } from './settle.ts';
import { openSettler } from './settler.ts';
import { watchFeePayer } from './watch.ts';

const fromQueue = queueHandler('settle', settleJobSchema, async ({ mint }, deadline) =>
  settle(await openSettler(openStore(database, mint)), deadline),
);
const fromKeeper = lambdaHandler(keeperRequestSchema, (request, deadline) =>
  answerKeeper(database, request, deadline),
);

const fromWatch = watchHandler(database, watchFeePayer);

/** Carries a mind's moves to the chain. Invoked directly, it does for the `minds` command what needs the seed. */
export function handler(event: object, context: Context): Promise<unknown> {
  if ('watch' in event) return fromWatch(event, context);
  return 'Records' in event ? fromQueue(event, context) : fromKeeper(event, context);
}
