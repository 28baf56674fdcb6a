import { isDeepStrictEqual } from 'node:util';
import { PURSE, type Purse } from '../purse/purse.ts';
import { publishFigures } from '../record/figures.ts';
import { vitalsOf, writePurseInPublic } from '../record/vitals.ts';
import type { Transaction } from '../store/transaction.ts';
import { postEntry, type Book, type Entry } from './ledger.ts';
import { TREASURY, type Treasury } from './treasury.ts';

/** Both sets of balances, and the entries that brought them there. The rules map one to the next. */
export interface Booking {
  books: Treasury;
  purse: Purse;
  entries: { book: Book; entry: Entry }[];
}

export type Stamp = Omit<Entry, 'transfers'>;

export function withEntry(
  booking: Booking,
  book: Book,
  stamp: Stamp,
  transfers: Entry['transfers'],
): Booking {
  return { ...booking, entries: [...booking.entries, { book, entry: { ...stamp, transfers } }] };
}

export function withBooks(booking: Booking, change: Partial<Treasury>): Booking {
  return { ...booking, books: { ...booking.books, ...change } };
}

export async function readBooking(transaction: Transaction): Promise<Booking> {
  const [books, purse] = await Promise.all([transaction.read(TREASURY), transaction.read(PURSE)]);
  return { books, purse, entries: [] };
}

/** Writes what has changed, which may be nothing. */
export async function writeBooking(
  transaction: Transaction,
  writer: 'wake' | 'settle',
  after: Booking,
): Promise<void> {
  const before = await readBooking(transaction);
  const now = Date.now();
  const isNews = (): boolean =>
    after.purse.brainstem !== before.purse.brainstem ||
    !isDeepStrictEqual(vitalsOf(after.purse, now), vitalsOf(before.purse, now));
  if (!isDeepStrictEqual(after.purse, before.purse)) {
    if (isNews()) writePurseInPublic(transaction, writer, after.purse, now);
    else transaction.write(PURSE, after.purse);
  }
  if (!isDeepStrictEqual(after.books, before.books)) transaction.write(TREASURY, after.books);
  for (const { book, entry } of after.entries) postEntry(transaction, writer, book, entry);
  if (after.entries.length > 0 || after.books.shortfallLamports !== before.books.shortfallLamports)
    await publishFigures(transaction, writer, after.books, now);
}
