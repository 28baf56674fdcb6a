import { addNote, MOST_NOTE_BYTES } from '../../../functions/core/memory/notes.ts';
import { trustedSchema } from '../../../functions/core/memory/trusted.ts';
import { findMind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine } from '../terminal.ts';

export async function note(options: GlobalOptions, name: string, typed: string): Promise<void> {
  const text = typed.trim();
  const bytes = Buffer.byteLength(text);
  if (bytes === 0) throw new Error('The note is empty.');
  if (bytes > MOST_NOTE_BYTES)
    throw new Error(
      `The note has ${bytes} bytes, and the limit is ${MOST_NOTE_BYTES}. Send it as several.`,
    );

  const platform = await connect(options);
  const { store, mint, symbol } = await findMind(platform, name);
  const { number } = await addNote(store, trustedSchema.parse(text), platform.now());
  print(
    options,
    { id: `note:${number}`, mint, platform: platform.label },
    `Wrote note ${number} to ${oneLine(symbol)} on ${platform.label}. It is public, and is read at the first wake at which the mind can think.`,
  );
}
