import { setTimeout as sleep } from 'node:timers/promises';
import {
  TransactionCanceledException,
  TransactWriteItemsCommand,
  type ConditionCheck,
  type TransactWriteItem,
} from '@aws-sdk/client-dynamodb';
import {
  encode,
  FORMAT,
  getItem,
  keyOf,
  type Database,
  type Place,
  type Versioned,
} from './items.ts';
import type { Doc, Shelf } from './shelf.ts';

export const DOC_KEY = 'current';
const MOST_ATTEMPTS = 30;
const LONGEST_PAUSE_MS = 2_000;
const PASSING_REASONS = new Set([
  'TransactionConflict',
  'ThrottlingError',
  'ProvisionedThroughputExceeded',
]);

const NOT_NEWER = {
  ConditionExpression: 'attribute_not_exists(pk) OR #format <= :format',
  ExpressionAttributeNames: { '#format': 'format' },
  ExpressionAttributeValues: { ':format': { N: String(FORMAT) } },
};

/** Nothing is written unless every document read here is still as it was read. */
export interface Transaction {
  find<Item>(doc: Doc<Item>): Promise<Item | undefined>;
  read<Item>(doc: Doc<Item>): Promise<Item>;
  /** Replaces a document that was read here, or creates one that does not exist. */
  write<Item>(doc: Doc<Item>, item: NoInfer<Item>): void;
  /** Adds an item that is never replaced: its key is its idempotency key, for good. */
  append<Item>(shelf: Shelf<Item>, key: string, item: NoInfer<Item>): void;
  /** Writes an item whatever was there. Only a document's version can guard it. */
  replace<Item>(shelf: Shelf<Item>, key: string, item: NoInfer<Item>): void;
}

export function required<Item>(item: Item | undefined, shelf: Shelf<Item>, mint: string): Item {
  if (item === undefined) throw new Error(`No ${shelf.prefix} is stored for the mind ${mint}.`);
  return item;
}

/** Runs `decide` and writes what it staged, all or nothing. After a lost race, runs it afresh. */
export async function transact<Result>(
  database: Database,
  mint: string,
  decide: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    const { transaction, actions } = stage(database, mint);
    const result = await decide(transaction);
    const { guarded, appended } = actions();
    const TransactItems = [...guarded, ...appended];
    if (!TransactItems.some((action) => action.Put)) return result;
    try {
      await database.client.send(new TransactWriteItemsCommand({ TransactItems }));
      return result;
    } catch (error) {
      refuseNewerFormat(error, TransactItems);
      if (attempt === MOST_ATTEMPTS || !lostRace(error, guarded.length)) throw error;
      await sleep(Math.random() * Math.min(10 * 2 ** attempt, LONGEST_PAUSE_MS));
    }
  }
}

function refuseNewerFormat(error: unknown, actions: readonly TransactWriteItem[]): void {
  const reasons = error instanceof TransactionCanceledException ? error.CancellationReasons : [];
  const newer = actions.find(
    ({ Put }, index) =>
      Put?.ConditionExpression === NOT_NEWER.ConditionExpression &&
      reasons?.[index]?.Code === 'ConditionalCheckFailed',
  );
  if (newer)
    throw new Error(
      `${newer.Put?.Item?.pk?.S} is stored in a format newer than ${FORMAT}. Upgrade tokenminds.`,
    );
}

function lostRace(error: unknown, guardedCount: number): boolean {
  if (!(error instanceof TransactionCanceledException)) return false;
  return (error.CancellationReasons ?? []).some(
    ({ Code = '' }, index) =>
      PASSING_REASONS.has(Code) || (Code === 'ConditionalCheckFailed' && index < guardedCount),
  );
}

interface Staging {
  transaction: Transaction;
  actions: () => { guarded: TransactWriteItem[]; appended: TransactWriteItem[] };
}

function stage(database: Database, mint: string): Staging {
  const docs = new Map<Doc<unknown>, Partial<Versioned<unknown>> & { written?: true }>();
  const appended: TransactWriteItem[] = [];
  const place = <Item>(shelf: Shelf<Item>): Place<Item> => ({ database, shelf, mint });

  const transaction: Transaction = {
    async find<Item>(doc: Doc<Item>) {
      if (!docs.has(doc)) docs.set(doc, (await getItem(place(doc), DOC_KEY)) ?? {});
      return docs.get(doc)?.item as Item | undefined;
    },
    read: async (doc) => required(await transaction.find(doc), doc, mint),
    write: (doc, item) => void docs.set(doc, { ...docs.get(doc), item, written: true }),
    replace(shelf, key, item) {
      const TableName = database.tableName(shelf.table);
      appended.push({ Put: { TableName, Item: encode(place(shelf), key, item), ...NOT_NEWER } });
    },
    append(shelf, key, item) {
      const TableName = database.tableName(shelf.table);
      appended.push({ Put: { TableName, Item: encode(place(shelf), key, item), ...atVersion() } });
    },
  };

  const guard = (doc: Doc<unknown>): TransactWriteItem => {
    const { item, version, written } = docs.get(doc) ?? {};
    const condition = { TableName: database.tableName(doc.table), ...atVersion(version) };
    return written
      ? { Put: { ...condition, Item: encode(place(doc), DOC_KEY, item, (version ?? 0) + 1) } }
      : { ConditionCheck: { ...condition, Key: keyOf(place(doc), DOC_KEY) } };
  };
  return { transaction, actions: () => ({ guarded: [...docs.keys()].map(guard), appended }) };
}

function atVersion(version?: number): Omit<ConditionCheck, 'TableName' | 'Key'> {
  if (version === undefined) return { ConditionExpression: 'attribute_not_exists(pk)' };
  return {
    ConditionExpression: '#version = :version',
    ExpressionAttributeNames: { '#version': 'version' },
    ExpressionAttributeValues: { ':version': { N: String(version) } },
  };
}
