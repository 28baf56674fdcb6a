import type { Address } from '@solana/kit';
import { HTTPException } from 'hono/http-exception';
import { addressSchema } from '../../core/chain/address.ts';
import {
  DIRECTORY,
  directoryKey,
  LAUNCH_RECORD,
  type LaunchRecord,
} from '../../core/mind/launch-record.ts';
import {
  REVOKED_BY_KEEPER,
  REVOKED_FOR_ALL,
  revokedIn,
  type Revoked,
} from '../../core/provenance/revocations.ts';
import type { Zone } from '../../core/purse/purse.ts';
import { PUBLIC_RESEARCH_REVOCATIONS } from '../../core/record/withdrawal.ts';
import { queryItems, type Database } from '../../core/store/items.ts';
import type { Doc } from '../../core/store/shelf.ts';
import { openStore, type Store } from '../../core/store/store.ts';
import type { Query } from '../query.ts';

const MOST_NAME_CHARACTERS = 64;

/** The public record for one request, in which each document is read once. */
export interface Reader {
  database: Database;
  now: number;
  storeOf(mint: Address): Store;
}

export interface Visit {
  reader: Reader;
  query: Query;
  /** From the path: a mint, or a symbol. */
  mind: string;
}

export interface OpenMind {
  reader: Reader;
  store: Store;
  record: LaunchRecord;
  /** RESEARCH's own revocations do not reach what is trusted. */
  revoked: Record<Zone, Revoked>;
}

export function openReader(database: Database): Reader {
  const found = new Map<string, Promise<unknown>>();
  return {
    database,
    now: Date.now(),
    storeOf(mint) {
      const store = openStore(database, mint);
      store.find = <Item>(doc: Doc<Item>) => {
        const key = `${doc.table} ${doc.prefix} ${doc.shared ? '' : mint}`;
        if (!found.has(key)) found.set(key, openStore(database, mint).find(doc));
        return found.get(key) as Promise<Item | undefined>;
      };
      return store;
    },
  };
}

export async function openMind(reader: Reader, typed: string): Promise<OpenMind> {
  const store = reader.storeOf(await mintOf(reader, typed));
  const [record, forAll, byKeeper, byResearch] = await Promise.all([
    store.find(LAUNCH_RECORD),
    store.find(REVOKED_FOR_ALL),
    store.find(REVOKED_BY_KEEPER),
    store.find(PUBLIC_RESEARCH_REVOCATIONS),
  ]);
  if (!record) throw noSuchMind();
  const revoked = {
    commit: revokedIn([forAll, byKeeper]),
    research: revokedIn([forAll, byKeeper, byResearch]),
  };
  return { reader, store, record, revoked };
}

// It does not repeat the path, or a link could put any words on this site.
const noSuchMind = (): HTTPException =>
  new HTTPException(404, { message: 'No mind here has that mint or symbol.' });

async function mintOf({ database }: Reader, typed: string): Promise<Address> {
  if (typed.length > MOST_NAME_CHARACTERS) throw noSuchMind();
  const mint = addressSchema.safeParse(typed).data;
  if (mint) return mint;
  const range = { startsWith: directoryKey(typed.replace(/^\$/, '').normalize()), limit: 2 };
  const [match, another] = await Array.fromAsync(
    queryItems({ database, shelf: DIRECTORY, mint: '' }, range),
  );
  if (another)
    throw new HTTPException(409, {
      message: 'Several minds have that symbol. Search for it, or give a mint.',
    });
  if (!match) throw noSuchMind();
  return match.mint;
}
