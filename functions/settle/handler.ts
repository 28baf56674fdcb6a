import type { Context } from 'aws-lambda';
import { database } from '../core/lambda/database.ts';
import { lambdaHandler } from '../core/lambda/handler.ts';
import { settleJobSchema } from '../core/lambda/jobs.ts';
import { launchRequestSchema } from '../core/lambda/launch-requests.ts';
import { queueHandler } from '../core/lambda/queues.ts';
import { openStore } from '../core/store/store.ts';
import { answerLaunch } from './launch.ts';
import { settle } from './settle.ts';
import { openSettler } from './settler.ts';

const fromQueue = queueHandler('settle', settleJobSchema, async ({ mint }, deadline) =>
  settle(await openSettler(openStore(database, mint)), deadline),
);
const fromKeeper = lambdaHandler(launchRequestSchema, (request, deadline) =>
  answerLaunch(database, request, deadline),
);

/** Carries a mind's moves to the chain. Invoked directly, it does for `minds launch` what needs the seed. */
export function handler(event: object, context: Context): Promise<unknown> {
  return 'Records' in event ? fromQueue(event, context) : fromKeeper(event, context);
}
