import { MOST_RECEIVES } from '../../../functions/core/lambda/jobs.ts';
import { awsCall, failure } from './aws.ts';
import { after, HOUR, now, SECOND, wait } from './clock.ts';
import { invoke, timeoutOf } from './lambda.ts';
import { evidence, note, plan, randomOf, runAs, strikes, touch } from './run.ts';

/** The messages of each FIFO group. Only the first can be delivered. */
const groups = new Map();
const inFlight = new Map();
let receipts = 0;

/** Gives when the message can be delivered again, or nothing if it is deleted. */
async function deliver({ queue, body, mind, job }, receives) {
  const receiptHandle = String(++receipts);
  const receipt = { visibleAt: now() + 6 * timeoutOf(queue) };
  inFlight.set(receiptHandle, receipt);
  const attributes = { ApproximateReceiveCount: String(receives) };
  const Records = [{ messageId: receiptHandle, receiptHandle, body, attributes }];
  const { result } = await invoke(queue, mind, { Records }, job);
  inFlight.delete(receiptHandle);
  return result?.batchItemFailures.length === 0 ? undefined : receipt.visibleAt;
}

async function poll(name, group) {
  for (; group.length > 0; group.shift()) {
    for (let receives = 1; receives <= MOST_RECEIVES; receives++) {
      await wait(group[0].random.spread(10, 2 * SECOND));
      const visibleAt = await deliver(group[0], receives);
      if (visibleAt === undefined) break;
      await wait(visibleAt - now());
      if (receives === MOST_RECEIVES) note('dead letter');
    }
  }
  groups.delete(name);
}

function enqueue(name, message) {
  if (groups.has(name)) return void groups.get(name).push(message);
  groups.set(name, [message]);
  void poll(name, groups.get(name));
}

function send({ QueueUrl: queue, MessageBody: body, MessageGroupId }) {
  const { mint, job } = JSON.parse(body);
  const mind = evidence.minds.find((each) => each.mint === mint);
  touch({ access: 'send', queue, mint });
  const random = randomOf(job === 'upkeep' ? job : queue, 'message', mint, now());
  const message = { queue, body, mind, job, random };
  const name = `${queue} ${MessageGroupId}`;

  runAs({ name: 'sqs', symbol: mind.symbol, isSpared: plan.twin && job === 'upkeep' }, () => {
    if (strikes('message lost', random)) return;
    // A copy runs beside whatever holds its group, as when a visibility timeout is cut short.
    if (strikes('message duplicated', random))
      after(random.spread(10, HOUR), () => deliver(message, 1));
    if (!strikes('message delayed', random)) return enqueue(name, message);
    after(random.spread(SECOND, 2 * HOUR), () => enqueue(name, message));
  });
  if (strikes('write lands and reports a timeout')) throw failure('TimeoutError');
  return {};
}

function changeVisibility({ ReceiptHandle, VisibilityTimeout }) {
  const receipt = inFlight.get(ReceiptHandle);
  if (!receipt) throw failure('MessageNotInflight');
  receipt.visibleAt = now() + VisibilityTimeout * SECOND;
  return {};
}

export const SQS = {
  SendMessage: (input) => awsCall(`SendMessage ${input.QueueUrl}`, () => send(input)),
  ChangeMessageVisibility: (input) =>
    awsCall('ChangeMessageVisibility', () => changeVisibility(input)),
};
