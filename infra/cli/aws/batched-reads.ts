import { setTimeout as sleep } from 'node:timers/promises';
import {
  BatchGetItemCommand,
  type DynamoDBClient,
  type KeysAndAttributes,
} from '@aws-sdk/client-dynamodb';
import type { Attributes } from '../../../functions/core/store/items.ts';
import type { Platform } from '../platform.ts';

const MOST_KEYS = 100;
const MOST_ROUNDS = 12;
const FIRST_PAUSE_MS = 10;

interface Batch {
  wanted: Map<string, { table: string; key: Attributes }>;
  found: Promise<Map<string, Attributes>>;
}

const nameOf = (table: string, { pk, sk }: Attributes): string =>
  JSON.stringify([table, pk?.S, sk?.S]);

/** The same platform, for a command that reads every mind: items asked for together share a request. */
export function withBatchedReads(platform: Platform): Platform {
  let gathering: Batch | undefined;
  const begin = (): Batch => {
    const wanted: Batch['wanted'] = new Map();
    const found = new Promise(setImmediate).then(() => {
      if (gathering?.wanted === wanted) gathering = undefined;
      return readAll(platform.database.client, wanted);
    });
    return { wanted, found };
  };
  const readItem = async (table: string, key: Attributes): Promise<Attributes | undefined> => {
    if (!gathering || gathering.wanted.size === MOST_KEYS) gathering = begin();
    const name = nameOf(table, key);
    gathering.wanted.set(name, { table, key });
    return (await gathering.found).get(name);
  };
  return { ...platform, database: { ...platform.database, readItem } };
}

async function readAll(client: DynamoDBClient, wanted: Batch['wanted']): Batch['found'] {
  const found = new Map<string, Attributes>();
  let left: Record<string, KeysAndAttributes> = {};
  for (const { table, key } of wanted.values())
    (left[table] ??= { Keys: [], ConsistentRead: true }).Keys?.push(key);

  // When it is throttled or the items are large, DynamoDB answers a part and names the rest.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const reply = await client.send(new BatchGetItemCommand({ RequestItems: left }));
    for (const [table, items] of Object.entries(reply.Responses ?? {}))
      for (const item of items) found.set(nameOf(table, item), item);
    left = reply.UnprocessedKeys ?? {};
    if (Object.keys(left).length === 0) return found;
    await sleep(Math.random() * FIRST_PAUSE_MS * 2 ** round);
  }
  throw new Error('DynamoDB is throttling reads. Try again in a minute.');
}
