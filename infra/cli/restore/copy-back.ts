import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  BatchWriteItemCommand,
  GetItemCommand,
  paginateScan,
  type AttributeValue,
  type DynamoDBClient,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import { inParallel } from '../../../functions/core/store/in-parallel.ts';

const WRITES_A_BATCH = 25;
const MOST_TRIES = 10;

type Item = Record<string, AttributeValue>;

export interface Copy {
  client: DynamoDBClient;
  from: string;
  to: string;
  /** Partitions that stay as they are. */
  isKept: (partitionKey: string) => boolean;
  /** Partitions from which nothing is deleted. */
  onlyGrows: (partitionKey: string) => boolean;
  onRead: (items: number) => void;
}

/** Makes one table the same as another, a page at a time, and gives how many items it changed. Safe to repeat. */
export async function copyBack({
  client,
  from,
  to,
  isKept,
  onlyGrows,
  onRead,
}: Copy): Promise<number> {
  let changed = 0;
  const compare = async (
    [scanned, other]: [string, string],
    mend: (item: Item, twin: Item | undefined) => WriteRequest[],
  ): Promise<void> => {
    const pages = paginateScan({ client }, { TableName: scanned, ConsistentRead: true });
    for await (const { Items = [] } of pages) {
      const items = Items.filter(({ pk }) => !isKept(pk?.S ?? ''));
      const writes = await inParallel(items, async (item) => {
        const read = { TableName: other, Key: keyOf(item), ConsistentRead: true };
        return mend(item, (await client.send(new GetItemCommand(read))).Item);
      });
      changed += await writeAll(client, to, writes.flat());
      onRead(Items.length);
    }
  };
  await compare([from, to], (Item, now) =>
    isDeepStrictEqual(Item, now) ? [] : [{ PutRequest: { Item } }],
  );
  await compare([to, from], (item, then) =>
    then || onlyGrows(item.pk?.S ?? '') ? [] : [{ DeleteRequest: { Key: keyOf(item) } }],
  );
  return changed;
}

const keyOf = ({ pk, sk }: Item): Item => ({ pk: pk!, sk: sk! });

async function writeAll(
  client: DynamoDBClient,
  table: string,
  writes: WriteRequest[],
): Promise<number> {
  for (let start = 0; start < writes.length; start += WRITES_A_BATCH) {
    let left = writes.slice(start, start + WRITES_A_BATCH);
    for (let tries = 0; left.length > 0; tries++) {
      if (tries === MOST_TRIES) throw new Error(`DynamoDB keeps throttling writes to ${table}.`);
      if (tries > 0) await sleep(25 * 2 ** tries);
      const reply = await client.send(
        new BatchWriteItemCommand({ RequestItems: { [table]: left } }),
      );
      left = reply.UnprocessedItems?.[table] ?? [];
    }
  }
  return writes.length;
}
