import {
  CreateTableCommand,
  DynamoDBClient,
  ScanCommand,
  TransactWriteItemsCommand,
} from '@aws-sdk/client-dynamodb';
import { beforeAll, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { integerSchema } from '../../functions/core/money.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { withBatchedReads } from '../../infra/cli/aws/batched-reads.ts';

const schema = z.object({ amount: integerSchema, text: z.string().optional() });
const DOC = { table: 'purse', prefix: 'doc', schema, single: true };
const OTHER = { ...DOC, table: 'treasury' };
const SHELF = { table: 'treasury', prefix: 'shelf', schema };
const tableName = (table) => `contract-${table}`;

/** What the store assumes of DynamoDB. It runs against the local engine, and against moto as a second opinion. */
export function storeContract(awsOf) {
  let database, store;
  let minds = 0;
  beforeAll(async () => {
    const client = new DynamoDBClient(awsOf());
    database = { client, tableName };
    for (const TableName of ['purse', 'treasury'].map(tableName)) {
      await client.send(
        new CreateTableCommand({
          TableName,
          BillingMode: 'PAY_PER_REQUEST',
          KeySchema: [
            { AttributeName: 'pk', KeyType: 'HASH' },
            { AttributeName: 'sk', KeyType: 'RANGE' },
          ],
          AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({
            AttributeName,
            AttributeType: 'S',
          })),
        }),
      );
      // The local engine makes a table active a moment later.
      await vi.waitFor(() => client.send(new ScanCommand({ TableName })), 60_000);
    }
  });
  beforeEach(() => void (store = openStore(database, `mind${++minds}`)));

  const put = (doc, amount) =>
    store.transact(async (transaction) => {
      await transaction.find(doc);
      transaction.write(doc, { amount });
    });
  const append = (keys, text) =>
    store.transact(async (transaction) => {
      for (const key of keys) transaction.append(SHELF, key, { amount: 0n, text: text ?? key });
    });
  const texts = (range) => Array.fromAsync(store.each(SHELF, range), ({ text }) => text);

  test.for([0n, -1n, 2n ** 53n + 1n, 2n ** 64n - 1n, 10n ** 27n + 1n])(
    '%s comes back exactly',
    async (amount) => {
      await put(DOC, amount);
      expect(await store.read(DOC)).toEqual({ amount });
    },
  );

  test("one mind's items are not another's, unless the shelf is shared", async () => {
    const shared = { ...DOC, shared: true };
    await put(DOC, 1n);
    await put(shared, 2n);
    const other = openStore(database, `${store.mint}0`);
    expect([await other.find(DOC), await other.find(shared)]).toEqual([undefined, { amount: 2n }]);
  });

  test('a key is appended once, and a second try writes nothing in any table', async () => {
    await append(['a']);
    const again = store.transact(async (transaction) => {
      transaction.write(DOC, { amount: 1n });
      transaction.append(SHELF, 'b', { amount: 1n });
      transaction.append(SHELF, 'a', { amount: 1n });
    });
    await expect(again).rejects.toThrow(/cancel/i);
    expect([await store.find(DOC), await texts()]).toEqual([undefined, ['a']]);
  });

  test.for([
    ['wrote', DOC, 1n],
    ['only read', OTHER, 1n],
    ['found missing', OTHER, undefined],
  ])(
    'a transaction runs afresh when a document that it %s has changed',
    async ([, doc, before]) => {
      if (before) await put(doc, before);
      let runs = 0;
      await store.transact(async (transaction) => {
        const { amount = 0n } = (await transaction.find(doc)) ?? {};
        if (++runs === 1) await put(doc, 10n);
        transaction.write(DOC, { amount: amount + 1n });
      });
      expect([runs, await store.read(DOC)]).toEqual([2, { amount: 11n }]);
    },
  );

  test('a replaced item is replaced whole', async () => {
    await append(['a']);
    await store.transact(async (transaction) => transaction.replace(SHELF, 'a', { amount: 5n }));
    expect(await store.get(SHELF, 'a')).toEqual({ amount: 5n });
  });

  test('ranges follow the order of bytes, across pages', async () => {
    await append(['b/2', 'é', 'a', 'b/10', 'B', 'c']);
    expect(await texts({ pageSize: 2 })).toEqual(['B', 'a', 'b/10', 'b/2', 'c', 'é']);
    expect(await texts({ startsWith: 'b/', pageSize: 1 })).toEqual(['b/10', 'b/2']);
    expect(await texts({ after: 'b/10', limit: 2 })).toEqual(['b/2', 'c']);
    expect(await texts({ before: 'b/2', newestFirst: true, pageSize: 2 })).toEqual([
      'b/10',
      'a',
      'B',
    ]);
    expect((await store.latest(SHELF, 2)).map(({ text }) => text)).toEqual(['c', 'é']);
  });

  test('a shelf of more than the megabyte that a page holds is read whole', async () => {
    await append(['1', '2', '3', '4', '5'], 'x'.repeat(300_000));
    expect(await texts()).toHaveLength(5);
  });

  test('reads that share a request each get their own item', async () => {
    await put(DOC, 1n);
    await put(OTHER, 2n);
    const batched = openStore(withBatchedReads({ database }).database, store.mint);
    expect(
      await Promise.all([batched.find(OTHER), batched.lookUp(SHELF, 'none'), batched.find(DOC)]),
    ).toEqual([{ amount: 2n }, undefined, { amount: 1n }]);
  });

  const putOf = (sk, text = '') => ({
    Put: {
      TableName: tableName('purse'),
      Item: { pk: { S: 'limits' }, sk: { S: sk }, text: { S: text } },
    },
  });
  test.for([
    ['one item twice', [putOf('a'), putOf('a')]],
    ['101 items', Array.from({ length: 101 }, (_, index) => putOf(String(index)))],
    ['an item over 400 KB', [putOf('a', 'x'.repeat(410_000))]],
  ])('a transaction with %s is refused', async ([, TransactItems]) => {
    const sent = database.client.send(new TransactWriteItemsCommand({ TransactItems }));
    await expect(sent).rejects.toMatchObject({ $metadata: { httpStatusCode: 400 } });
  });
}
