import * as z from 'zod';
import { PURSE } from '../purse/purse.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import { fitting } from './recall.ts';
import { trustedSchema, type Trusted } from './trusted.ts';

export const MOST_NOTE_BYTES = 4_000;
const MOST_NEW_NOTES = 8;
const MOST_EARLIER_NOTES = 3;

const noteSchema = z.object({ number: z.int(), at: z.int(), text: trustedSchema });
export type Note = z.infer<typeof noteSchema>;

export const NOTES: Shelf<Note> = { table: 'trusted', prefix: 'note', schema: noteSchema };
export const PUBLIC_NOTES: Shelf<Note> = {
  table: 'public',
  prefix: 'keeper#note',
  schema: noteSchema,
};

const noteKey = (number: number): string => String(number).padStart(9, '0');

export function addNote(store: Store, text: Trusted, now: number): Promise<Note> {
  return store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    const note = { number: purse.notes + 1, at: now, text };
    transaction.write(PURSE, { ...purse, notes: note.number });
    transaction.append(NOTES, noteKey(note.number), note);
    transaction.append(PUBLIC_NOTES, noteKey(note.number), note);
    return note;
  });
}

export interface ShownNotes {
  /** Oldest first. Those that do not fit stay unread, and bring another tick. */
  unread: Note[];
  earlier: Note[];
}

export async function notesToShow(store: Store, notesSeen: number): Promise<ShownNotes> {
  const after = noteKey(Math.max(0, notesSeen - MOST_EARLIER_NOTES));
  const limit = MOST_EARLIER_NOTES + MOST_NEW_NOTES;
  const notes = await Array.fromAsync(store.each(NOTES, { after, limit }));
  const isUnread = (note: Note): boolean => note.number > notesSeen;
  const byPriority = [
    ...notes.filter(isUnread),
    ...notes.filter((note) => !isUnread(note)).toReversed(),
  ];
  const shown = fitting(byPriority, MOST_NOTE_BYTES).toSorted((a, b) => a.number - b.number);
  return { unread: shown.filter(isUnread), earlier: shown.filter((note) => !isUnread(note)) };
}
