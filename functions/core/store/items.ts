import {
  GetItemCommand,
  QueryCommand,
  type AttributeValue,
  type DynamoDBClient,
} from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import type { Shelf, Table } from './shelf.ts';

export const FORMAT = 1;

export interface Database {
  client: DynamoDBClient;
  tableName: (table: Table) => string;
  /** A consistent read of one item, in place of a GetItem request of its own. */
  readItem?: (tableName: string, key: Attributes) => Promise<Attributes | undefined>;
}

/** A shelf's partition for one mind. */
export interface Place<Item> {
  database: Database;
  shelf: Shelf<Item>;
  mint: string;
}

export interface Versioned<Item> {
  item: Item;
  version: number;
}

export interface Range {
  newestFirst?: boolean;
  limit?: number;
  /** For a reader that is likely to stop early. */
  pageSize?: number;
  after?: string;
  before?: string;
  startsWith?: string;
}

export type Attributes = Record<string, AttributeValue>;

export function keyOf({ shelf, mint }: Place<unknown>, key: string): Attributes {
  return { pk: { S: `${shelf.prefix}#${shelf.shared ? '' : mint}` }, sk: { S: key } };
}

/** Parsed on the way in too, so that nothing is stored that could not be read back. */
export function encode<Item>(
  place: Place<Item>,
  key: string,
  item: Item,
  version?: number,
): Attributes {
  const fields = { ...place.shelf.schema.parse(item), format: FORMAT, version };
  return { ...marshall(fields, { removeUndefinedValues: true }), ...keyOf(place, key) };
}

function decode<Item>({ shelf }: Place<Item>, attributes: Attributes): Versioned<Item> {
  const fields = unmarshall(attributes);
  if (fields.format !== FORMAT) {
    throw new Error(
      `${fields.pk} is stored in format ${fields.format} and this release reads format ${FORMAT}. Upgrade tokenminds.`,
    );
  }
  return { item: shelf.schema.parse(fields), version: Number(fields.version ?? 0) };
}

export async function getItem<Item>(
  place: Place<Item>,
  key: string,
): Promise<Versioned<Item> | undefined> {
  const { client, tableName, readItem } = place.database;
  const [TableName, Key] = [tableName(place.shelf.table), keyOf(place, key)];
  const attributes = readItem
    ? await readItem(TableName, Key)
    : (await client.send(new GetItemCommand({ TableName, Key, ConsistentRead: true }))).Item;
  return attributes && decode(place, attributes);
}

export async function* queryItems<Item>(place: Place<Item>, range?: Range): AsyncGenerator<Item> {
  for await (const [, item] of queryKeyed(place, range)) yield item;
}

/** A range has one bound: `after`, `before` or `startsWith`. */
export async function* queryKeyed<Item>(
  place: Place<Item>,
  range: Range = {},
): AsyncGenerator<[key: string, item: Item]> {
  const bound = range.after ?? range.before ?? range.startsWith;
  const { pk, sk } = keyOf(place, bound ?? '');
  const boundClause = range.after ? 'sk > :sk' : range.before ? 'sk < :sk' : 'begins_with(sk, :sk)';
  let remaining = range.limit ?? Infinity;
  let cursor: Attributes | undefined;
  do {
    const page = await place.database.client.send(
      new QueryCommand({
        TableName: place.database.tableName(place.shelf.table),
        KeyConditionExpression: bound ? `pk = :pk AND ${boundClause}` : 'pk = :pk',
        ExpressionAttributeValues: bound ? { ':pk': pk!, ':sk': sk! } : { ':pk': pk! },
        ScanIndexForward: !range.newestFirst,
        ConsistentRead: true,
        Limit: Math.min(remaining, range.pageSize ?? 1_000),
        ExclusiveStartKey: cursor,
      }),
    );
    for (const attributes of page.Items ?? [])
      yield [attributes.sk!.S!, decode(place, attributes).item];
    remaining -= page.Items?.length ?? 0;
    cursor = page.LastEvaluatedKey;
  } while (cursor && remaining > 0);
}
