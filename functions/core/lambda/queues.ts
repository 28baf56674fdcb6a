import { ChangeMessageVisibilityCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { SQSBatchResponse } from 'aws-lambda';
import * as z from 'zod';
import { MINUTE_MS } from '../time.ts';
import { AWS_OPTIONS } from './aws-options.ts';
import { queueVariable, variable, type Queue } from './environment.ts';
import { lambdaHandler, type Handler } from './handler.ts';
import { MOST_RECEIVES, type Dispatch } from './jobs.ts';
import { messageFor } from './message.ts';
import { logger } from './telemetry.ts';

const FIRST_RETRY_SECONDS = 10;

const client = new SQSClient(AWS_OPTIONS);

export async function send({ queue, job }: Dispatch): Promise<void> {
  await client.send(messageFor(job, variable(queueVariable(queue))));
}

/** The stack delivers one message at a time, so no failure can reorder a group. */
const deliverySchema = z.object({
  Records: z.tuple([
    z.object({
      messageId: z.string(),
      receiptHandle: z.string(),
      body: z.string(),
      attributes: z.object({ ApproximateReceiveCount: z.coerce.number() }),
    }),
  ]),
});

/** `later`: nothing is wrong, but the work cannot go on just now. */
export type Progress = 'done' | 'later';

/** A wait that the queue can cover. After a longer one, a wake sends the work again. */
export const SHORT_WAIT_MS = 2 * MINUTE_MS;

export function queueHandler<Job extends { mint: string }>(
  queue: Queue,
  schema: z.ZodType<Job>,
  work: (job: Job, deadline: number) => Promise<Progress>,
): Handler<SQSBatchResponse> {
  return lambdaHandler(deliverySchema, async ({ Records: [message] }, deadline) => {
    const receives = message.attributes.ApproximateReceiveCount;
    try {
      const job = schema.parse(JSON.parse(message.body));
      logger.appendKeys({ mint: job.mint });
      // Work that is only waiting is no dead letter: the next wake sends it again.
      if ((await work(job, deadline)) === 'done' || receives >= MOST_RECEIVES)
        return { batchItemFailures: [] };
    } catch (error) {
      logger.error('The job failed', { error, receives });
    }
    await client.send(
      new ChangeMessageVisibilityCommand({
        QueueUrl: variable(queueVariable(queue)),
        ReceiptHandle: message.receiptHandle,
        VisibilityTimeout: FIRST_RETRY_SECONDS * 2 ** (receives - 1),
      }),
    );
    return { batchItemFailures: [{ itemIdentifier: message.messageId }] };
  });
}
