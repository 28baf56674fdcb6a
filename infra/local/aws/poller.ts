import type { SQSBatchResponse } from 'aws-lambda';
import type { Template } from '../template.ts';
import type { LocalLambda } from './lambda.ts';
import type { LocalSqs } from './sqs.ts';

export interface Poller {
  /** Delivers all that is visible, and returns when nothing is running and nothing is visible. */
  drain(): Promise<void>;
}

interface Message {
  MessageId: string;
  ReceiptHandle: string;
  Body: string;
  Attributes: { MessageGroupId: string };
}

interface Source {
  QueueUrl: string;
  name: string;
  /** Messages received and not deleted, which may become visible again. */
  undeleted: Set<string>;
  /** The count of arrivals when the queue was last known to hold nothing at all. */
  emptyAt?: number;
}

/** The event source mappings. `onQuiet` is told when a mind has no job left running. */
export function pollQueues(
  template: Template,
  sqs: LocalSqs,
  lambda: LocalLambda,
  onQuiet: (mint: string) => void,
): Poller {
  const queues = template.resources('AWS::SQS::Queue');
  const mappings = template.resources<{ EventSourceArn: string; FunctionName: string }>(
    'AWS::Lambda::EventSourceMapping',
  );
  // In the queues' order, and one job of a mind at a time. On AWS, RESEARCH may come first and
  // wait ten seconds for COMMIT; here nobody should have to.
  const sources: Source[] = queues.flatMap(({ arn, ref: QueueUrl }) =>
    mappings
      .filter(({ properties }) => properties.EventSourceArn === arn)
      .map(({ properties }) => ({ QueueUrl, name: properties.FunctionName, undeleted: new Set() })),
  );
  const running = new Map<string, Promise<void>>();

  const deliver = async (
    { QueueUrl, name, undeleted }: Source,
    message: Message,
  ): Promise<void> => {
    const record = {
      messageId: message.MessageId,
      receiptHandle: message.ReceiptHandle,
      body: message.Body,
      attributes: message.Attributes,
    };
    const { batchItemFailures } = await lambda.invoke<SQSBatchResponse>(name, {
      Records: [record],
    });
    if (batchItemFailures.length > 0) return;
    await sqs.request('DeleteMessage', { QueueUrl, ReceiptHandle: message.ReceiptHandle });
    undeleted.delete(message.MessageId);
  };

  const receiveAll = async (): Promise<void> => {
    for (const source of sources) {
      const { QueueUrl, undeleted } = source;
      while (source.emptyAt !== sqs.arrivals()) {
        const emptyAt = undeleted.size === 0 ? sqs.arrivals() : undefined;
        const { body } = await sqs.request('ReceiveMessage', {
          QueueUrl,
          MaxNumberOfMessages: 1,
          MessageSystemAttributeNames: ['All'],
        });
        const message = (body as { Messages?: Message[] }).Messages?.[0];
        if (!message) {
          source.emptyAt = emptyAt;
          break;
        }
        undeleted.add(message.MessageId);
        const [mint = ''] = message.Attributes.MessageGroupId.split('/');
        const job: Promise<void> = Promise.resolve(running.get(mint))
          .then(() => deliver(source, message))
          // A crashed function leaves its message to the visibility timeout.
          .catch(() => undefined)
          .then(() => receive().catch(() => undefined))
          .then(() => {
            if (running.get(mint) === job && running.delete(mint)) onQuiet(mint);
          });
        running.set(mint, job);
      }
    }
  };

  let lastReceive: Promise<void> = Promise.resolve();
  const receive = (): Promise<void> => (lastReceive = lastReceive.then(receiveAll, receiveAll));

  return {
    async drain() {
      await receive();
      while (running.size > 0) await Promise.all(running.values());
    },
  };
}
