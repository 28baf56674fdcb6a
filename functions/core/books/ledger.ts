import * as z from 'zod';
import { ACTIONS } from '../mind/terms.ts';
import { unsignedSchema } from '../money.ts';
import { merged, type Part } from '../store/merge.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { ACCOUNT_UNITS, type AccountName } from './accounts.ts';

const WRITERS = ['wake', 'research', 'commit', 'settle', 'errand', 'keeper'] as const;
export type Writer = (typeof WRITERS)[number];

const accountSchema = z.enum(Object.keys(ACCOUNT_UNITS) as AccountName[]);

/** One amount, debited and credited: an entry cannot be out of balance. */
const transferSchema = z
  .object({ from: accountSchema, to: accountSchema, amount: unsignedSchema })
  .refine(({ from, to }) => ACCOUNT_UNITS[from] === ACCOUNT_UNITS[to], 'mixes two units');
export type Transfer = z.infer<typeof transferSchema>;

const entrySchema = z.object({
  /** The time and id of what caused the entry: its place in order, and its idempotency key. */
  key: z.string(),
  at: z.int(),
  kind: z.enum([
    ...ACTIONS,
    'claim',
    'purse_share',
    'failed_move',
    'income',
    'token_income',
    'share_priced',
    'credit',
    'gift',
    'thinking',
    'thinking_estimated',
    'search',
    'search_estimated',
  ]),
  transfers: z.array(transferSchema),
  tick: z.string().optional(),
  signature: z.string().optional(),
  /** Of a model call's prompt, the tokens that its host read from a cache. */
  cachedTokens: z.int().optional(),
});
export type Entry = z.infer<typeof entrySchema>;

export type Book = 'purse' | 'treasury';

export function entriesOf(book: Book): Shelf<Entry> {
  return { table: book, prefix: 'entry', schema: entrySchema };
}

function publicEntriesBy(writer: Writer): Shelf<Entry> {
  return { table: 'public', prefix: `${writer}#entry`, schema: entrySchema };
}

/** Adds an entry to its book and to the public record. An entry that moves nothing is left out. */
export function postEntry(
  transaction: Transaction,
  writer: Writer,
  book: Book,
  draft: Entry,
): void {
  const entry = { ...draft, transfers: draft.transfers.filter(({ amount }) => amount !== 0n) };
  if (entry.transfers.length === 0) return;
  transaction.append(entriesOf(book), entry.key, entry);
  transaction.append(publicEntriesBy(writer), entry.key, entry);
}

export const PUBLIC_ENTRIES = WRITERS.map(publicEntriesBy);

/** Both books as the public record has them, or their last few entries, oldest first. */
export function publishedEntries(store: Store, part?: Part): AsyncGenerator<Entry> {
  return merged(store, PUBLIC_ENTRIES, ({ key }) => key, part);
}
