import type { Address } from '@solana/kit';
import { getItem, queryItems, type Database, type Range } from './items.ts';
import type { Doc, Shelf } from './shelf.ts';
import { DOC_KEY, required, transact, type Transaction } from './transaction.ts';

/** One mind's items. Nothing here takes a mind's id, so no other mind can be reached. */
export interface Store {
  mint: Address;
  find<Item>(doc: Doc<Item>): Promise<Item | undefined>;
  read<Item>(doc: Doc<Item>): Promise<Item>;
  lookUp<Item>(shelf: Shelf<Item>, key: string): Promise<Item | undefined>;
  get<Item>(shelf: Shelf<Item>, key: string): Promise<Item>;
  each<Item>(shelf: Shelf<Item>, range?: Range): AsyncGenerator<Item>;
  /** The last `limit` items, oldest first. */
  latest<Item>(shelf: Shelf<Item>, limit: number): Promise<Item[]>;
  transact<Result>(decide: (transaction: Transaction) => Promise<Result>): Promise<Result>;
}

export function openStore(database: Database, mint: Address): Store {
  const store: Store = {
    mint,
    lookUp: async (shelf, key) => (await getItem({ database, shelf, mint }, key))?.item,
    find: (doc) => store.lookUp(doc, DOC_KEY),
    read: async (doc) => required(await store.find(doc), doc, mint),
    get: async (shelf, key) => required(await store.lookUp(shelf, key), shelf, mint),
    each: (shelf, range) => queryItems({ database, shelf, mint }, range),
    latest: async (shelf, limit) =>
      (await Array.fromAsync(store.each(shelf, { newestFirst: true, limit }))).toReversed(),
    transact: (decide) => transact(database, mint, decide),
  };
  return store;
}
