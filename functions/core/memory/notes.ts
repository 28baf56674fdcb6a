import * as z from 'zod';
import { provenanceSchema } from '../provenance/lineage.ts';
import type { Revoked } from '../provenance/revocations.ts';
import { withoutNames } from '../provenance/sources.ts';
import { PURSE } from '../purse/purse.ts';
import { idKey } from '../store/id-key.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Letter } from './inbox.ts';
import { fitting } from './recall.ts';
import { trustedSchema, type Trusted } from './trusted.ts';

export const MOST_NOTE_BYTES = 4_000;
const MOST_NEW_NOTES = 8;

const noteSchema = provenanceSchema.extend({ number: z.int(), at: z.int(), text: trustedSchema });
export type Note = z.infer<typeof noteSchema>;

export const NOTES: Shelf<Note> = { table: 'trusted', prefix: 'note', schema: noteSchema };
export const PUBLIC_NOTES: Shelf<Note> = {
  table: 'public',
  prefix: 'keeper#note',
  schema: noteSchema,
};

export const noteKey = (number: number): string => idKey(String(number));

/** A reply derives from the proposal that it answers, and is revoked with it. */
export function addNote(store: Store, text: Trusted, now: number, replyTo?: Letter): Promise<Note> {
  return store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    const number = purse.notes + 1;
    const sources = [`note:${number}`, ...withoutNames(replyTo?.sources ?? [])];
    const note = {
      number,
      at: now,
      text,
      sources,
      parents: replyTo ? [`inbox:${replyTo.id}`] : [],
      wideSince: replyTo?.wideSince,
    };
    transaction.write(PURSE, { ...purse, notes: number });
    transaction.append(NOTES, noteKey(number), note);
    transaction.append(PUBLIC_NOTES, noteKey(number), note);
    return note;
  });
}

export interface ShownNotes {
  /** Oldest first. Those that do not fit stay unread, and bring another tick. */
  unread: Note[];
  earlier: Note[];
  /** The count of notes seen once these are, with any that are revoked. */
  seen: number;
}

export async function notesToShow(
  store: Store,
  notesSeen: number,
  mostEarlier: number,
  revoked: Revoked,
): Promise<ShownNotes> {
  const range = {
    after: noteKey(Math.max(0, notesSeen - mostEarlier)),
    limit: mostEarlier + MOST_NEW_NOTES,
  };
  const stored = await Array.fromAsync(store.each(NOTES, range));
  const notes = stored.filter((note) => !revoked.taints(note));
  const isUnread = (note: Note): boolean => note.number > notesSeen;
  const byPriority = [
    ...notes.filter(isUnread),
    ...notes.filter((note) => !isUnread(note)).toReversed(),
  ];
  const shown = fitting(byPriority, MOST_NOTE_BYTES).toSorted((a, b) => a.number - b.number);
  const firstLeftOut = notes.find((note) => isUnread(note) && !shown.includes(note));
  const seen = firstLeftOut
    ? firstLeftOut.number - 1
    : Math.max(notesSeen, stored.at(-1)?.number ?? 0);
  return { unread: shown.filter(isUnread), earlier: shown.filter((note) => !isUnread(note)), seen };
}
