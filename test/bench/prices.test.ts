import { expect, test } from 'vitest';
import { invocationUsd, itemBytes, storeWork } from './prices.ts';

const itemOf = (bytes) => ({ pk: { S: 'x'.repeat(bytes - 2) } });
const read = (Item, ConsistentRead = true) => ({
  service: 'dynamodb',
  operation: 'GetItem',
  input: { ConsistentRead },
  answer: { body: { Item } },
});
const write = (...TransactItems) => ({
  service: 'dynamodb',
  operation: 'TransactWriteItems',
  input: { TransactItems },
});

test('an item is as large as its names and values', () => {
  const item = { a: { S: 'é' }, bb: { N: '1234' }, c: { L: [{ BOOL: true }] }, d: { M: {} } };
  expect(itemBytes(item)).toBe(1 + 2 + (2 + 3) + (1 + 5) + (1 + 3));
});

test.for([
  ['a read of 4 KB', [read(itemOf(4_096))], 1, 0],
  ['a read of a byte more', [read(itemOf(4_097))], 2, 0],
  ['a read of nothing', [read(undefined)], 1, 0],
  ['a read that may be stale', [read(itemOf(10), false)], 0.5, 0],
  ['a write of just over 1 KB', [write({ Put: { Item: itemOf(1_025) } })], 0, 4],
])('%s', ([, calls, readUnits, writeUnits]) => {
  expect(storeWork(calls)).toMatchObject({ readUnits, writeUnits });
});

test('CPU time costs the same at any size below a core, and waiting does not', () => {
  const lambdaUsd = (run, memoryMb) => invocationUsd({ log: '', ...run }, { memoryMb }).lambda;
  const busy = { calls: [], cpuMs: 1_000 };
  const waiting = { calls: [{ service: 'openrouter', input: {} }], cpuMs: 0 };
  expect(lambdaUsd(busy, 256)).toBeCloseTo(lambdaUsd(busy, 1_024), 12);
  expect(lambdaUsd(waiting, 1_024)).toBeCloseTo(10 * 0.0000133334 + 0.0000002, 12);
});
