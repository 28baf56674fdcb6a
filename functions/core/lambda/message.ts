import { randomUUID } from 'node:crypto';
import { SendMessageCommand } from '@aws-sdk/client-sqs';
import type { Dispatch } from './jobs.ts';

export function messageFor(job: Dispatch['job'], QueueUrl: string): SendMessageCommand {
  return new SendMessageCommand({
    QueueUrl,
    MessageBody: JSON.stringify(job),
    // Upkeep has its own group: it settles COMMIT's costs, and must not wait behind RESEARCH.
    MessageGroupId: `${job.mint}/${job.job}`,
    MessageDeduplicationId: randomUUID(),
  });
}
