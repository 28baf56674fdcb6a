import { counted } from '../../../functions/core/counted.ts';
import { QUEUES } from '../../../functions/core/lambda/environment.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { deadLettersOf } from '../aws/dead-letters.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { startProgress } from '../progress.ts';
import { oneLine, shortTime, table } from '../terminal.ts';

export async function listDeadLetters(options: GlobalOptions): Promise<void> {
  const platform = await connect(options);
  const byQueue = await Promise.all(
    QUEUES.map(async (queue) => {
      const deadLetters = deadLettersOf(platform, queue);
      const unseen = await deadLetters.count();
      const messages = await deadLetters.peek();
      if (unseen > messages.length)
        remark(`${unseen - messages.length} more wait behind these in the ${queue} queue.`);
      return messages.map(({ Body = '', Attributes = {} }) => {
        const [mint = '', job = ''] = Attributes.MessageGroupId?.split('/') ?? [];
        return { queue, mint, job, sentAt: isoTime(Number(Attributes.SentTimestamp)), body: Body };
      });
    }),
  );
  const letters = byQueue.flat();
  const rows = letters.map(({ queue, mint, job, sentAt }) =>
    [queue, job, mint, shortTime(sentAt)].map(oneLine),
  );
  print(
    options,
    letters,
    letters.length > 0
      ? table([['QUEUE', 'JOB', 'MIND', 'SENT'], ...rows])
      : `There are no dead letters on ${platform.label}.`,
  );
}

export async function retryDeadLetters(options: GlobalOptions): Promise<void> {
  const platform = await connect(options);
  let sent = 0;
  {
    using progress = startProgress('Sending dead letters again');
    const onEach = (): void => progress.show(`Sent ${++sent} again`);
    await Promise.all(QUEUES.map((queue) => deadLettersOf(platform, queue).sendAgain(onEach)));
  }
  print(
    options,
    { sent, platform: platform.label },
    `Sent ${counted(sent, 'dead letter')} again on ${platform.label}.`,
  );
}
