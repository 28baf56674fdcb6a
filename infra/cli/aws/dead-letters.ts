import {
  ChangeMessageVisibilityCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
  SendMessageCommand,
  type Message,
} from '@aws-sdk/client-sqs';
import type { Queue } from '../../../functions/core/lambda/environment.ts';
import { inParallel } from '../../../functions/core/store/in-parallel.ts';
import type { Platform } from '../platform.ts';
import { operationsOf } from '../release.ts';
import { sqsOf } from './sqs.ts';

const MOST_LISTED = 1_000;
/** If the command is killed, what it had taken is back after this long. */
const HIDDEN_SECONDS = 60;

export interface DeadLetters {
  count(): Promise<number>;
  /** Leaves them where they are. SQS shows only the first few of each mind. */
  peek(): Promise<Message[]>;
  /** Sends back no more than wait now, so that a job which fails again cannot make it endless. */
  sendAgain(onEach: () => void): Promise<number>;
}

export function deadLettersOf(platform: Platform, queue: Queue): DeadLetters {
  const { url, deadLettersUrl: QueueUrl } = operationsOf(platform).queues[queue];
  const client = sqsOf(platform);

  async function count(): Promise<number> {
    const { Attributes } = await client.send(
      new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['ApproximateNumberOfMessages'] }),
    );
    return Number(Attributes?.ApproximateNumberOfMessages);
  }

  async function* take(most: number): AsyncGenerator<Message> {
    for (let left = most; left > 0;) {
      const { Messages = [] } = await client.send(
        new ReceiveMessageCommand({
          QueueUrl,
          MaxNumberOfMessages: Math.min(left, 10),
          MessageSystemAttributeNames: ['All'],
          VisibilityTimeout: HIDDEN_SECONDS,
          // With no wait, SQS may answer with nothing though messages wait.
          WaitTimeSeconds: 1,
        }),
      );
      if (Messages.length === 0) return;
      left -= Messages.length;
      yield* Messages;
    }
  }

  return {
    count,
    async peek() {
      const messages = await Array.fromAsync(take(Math.min(await count(), MOST_LISTED)));
      await inParallel(messages, ({ ReceiptHandle }) =>
        client.send(
          new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout: 0 }),
        ),
      );
      return messages;
    },
    async sendAgain(onEach) {
      let sent = 0;
      for await (const { Body, MessageId, ReceiptHandle, Attributes } of take(await count())) {
        await client.send(
          new SendMessageCommand({
            QueueUrl: url,
            MessageBody: Body,
            MessageGroupId: Attributes?.MessageGroupId,
            MessageDeduplicationId: `again-${MessageId}`,
          }),
        );
        await client.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
        sent++;
        onEach();
      }
      return sent;
    },
  };
}
