import { GetItemCommand, TransactWriteItemsCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { PURSE } from '../../../functions/core/purse/purse.ts';
import { MINUTE_MS } from '../../../functions/core/time.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();
const table = () => ({ TableName: world.platform.outputs.tables.purse });
const key = (pk, sk = 'a') => ({ pk: { S: pk }, sk: { S: sk } });
const create = (pk) => ({
  Put: { ...table(), Item: key(pk), ConditionExpression: 'attribute_not_exists(pk)' },
});
const transact = (TransactItems, ClientRequestToken) =>
  world.platform.database.client.send(
    new TransactWriteItemsCommand({ TransactItems, ClientRequestToken }),
  );

test('a transaction writes all or nothing, and says which condition failed', async () => {
  await transact([create('taken')]);
  await expect(transact([create('free'), create('taken')])).rejects.toMatchObject({
    CancellationReasons: [{ Code: 'None' }, { Code: 'ConditionalCheckFailed' }],
  });
  expect(
    (
      await world.platform.database.client.send(
        new GetItemCommand({ ...table(), Key: key('free') }),
      )
    ).Item,
  ).toBeUndefined();
});

test('a client token makes a repeat succeed, and cannot be used for another request', async () => {
  await transact([create('once')], 'token');
  await transact([create('once')], 'token');
  await expect(transact([create('other')], 'token')).rejects.toMatchObject({
    name: 'IdempotentParameterMismatchException',
  });
});

test("DynamoDB's limits on a transaction hold", async () => {
  const tooLarge = {
    Put: { ...table(), Item: { ...key('large'), text: { S: 'x'.repeat(410_000) } } },
  };
  for (const actions of [
    [create('twice'), create('twice')],
    Array.from({ length: 101 }, (_, index) => create(`n${index}`)),
    [tooLarge],
  ]) {
    await expect(transact(actions)).rejects.toMatchObject({ name: 'ValidationException' });
  }
});

test('an item in a newer format is refused, not misread', async () => {
  const mind = await world.launch();
  await transact([
    { Put: { ...table(), Item: { ...key(`purse#${mind.mint}`, 'current'), format: { N: '99' } } } },
  ]);
  await expect(mind.store.read(PURSE)).rejects.toThrow('Upgrade tokenminds');
});

test('a job that always fails becomes a dead letter', async () => {
  const [deadLetters, queue] = world.local.template
    .resources('AWS::SQS::Queue')
    .filter(({ name }) => name.includes('commit'));
  await world.local.sqs.request('SendMessage', {
    QueueUrl: queue.ref,
    MessageBody: 'nonsense',
    MessageGroupId: 'g',
    MessageDeduplicationId: 'd',
  });
  for (let turn = 0; turn < 6; turn++) await world.skip(5 * MINUTE_MS);

  expect(
    (await world.local.sqs.request('ReceiveMessage', { QueueUrl: deadLetters.ref })).body.Messages,
  ).toMatchObject([{ Body: 'nonsense' }]);
});

test.for(['/guess/control/info', '/guess/openrouter/chat/completions', '/rpc', '/'])(
  "a page's plain POST to %s is refused",
  async (path) => {
    expect((await fetch(world.local.url + path, { method: 'POST', body: '{}' })).status).toBe(403);
  },
);
