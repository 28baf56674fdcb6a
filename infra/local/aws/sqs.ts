import { pathToFileURL } from 'node:url';
import { modulePath } from '../../paths.ts';
import type { Answer } from '../call.ts';
import type { Clock } from '../clock.ts';
import type { Template } from '../template.ts';
import { startPool } from '../threads.ts';

/** Queues are volatile: after a restart, the next wake sends again whatever is overdue. */
export interface LocalSqs {
  request(operation: string, input: unknown): Promise<Answer>;
  /** Counts the requests that may have put a message in a queue. */
  arrivals(): number;
  createQueues(template: Template): Promise<void>;
  close(): Promise<void>;
}

interface QueueProperties {
  FifoQueue: boolean;
  VisibilityTimeout?: number;
  RedrivePolicy?: object;
}

export function startSqs(clock: Clock, onLine: (line: string) => void): LocalSqs {
  const moduleUrl = pathToFileURL(modulePath('infra/local/aws/fauxqs-thread.ts')).href;
  const pool = startPool({ moduleUrl, env: {}, clock, timeoutMs: 60_000, mostThreads: 1, onLine });
  pool.warm();
  let arrivals = 0;
  const request = (operation: string, input: unknown): Promise<Answer> => {
    if (operation !== 'ReceiveMessage' && operation !== 'DeleteMessage') arrivals++;
    return pool.invoke({ operation, input });
  };

  return {
    request,
    arrivals: () => arrivals,
    async createQueues(template) {
      for (const { name, properties } of template.resources<QueueProperties>('AWS::SQS::Queue')) {
        const { FifoQueue, VisibilityTimeout = 30, RedrivePolicy } = properties;
        const Attributes = {
          FifoQueue: String(FifoQueue),
          VisibilityTimeout: String(VisibilityTimeout),
          RedrivePolicy: JSON.stringify(RedrivePolicy),
        };
        const { status, body } = await request('CreateQueue', {
          QueueName: `${name}.fifo`,
          Attributes,
        });
        if (status !== 200)
          throw new Error(`Could not make the queue ${name}: ${JSON.stringify(body)}`);
      }
    },
    close: () => pool.close(),
  };
}
