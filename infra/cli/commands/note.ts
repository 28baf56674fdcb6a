import { addNote, MOST_NOTE_BYTES } from '../../../functions/core/memory/notes.ts';
import { trustedSchema } from '../../../functions/core/memory/trusted.ts';
import { readIfAlive } from '../alive.ts';
import { findMind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { findLetter, revocationsOf } from '../provenance/derived.ts';
import { oneLine } from '../terminal.ts';

export async function note(
  options: GlobalOptions & { replyTo?: string },
  name: string,
  typed: string,
): Promise<void> {
  const text = typed.trim();
  const bytes = Buffer.byteLength(text);
  if (bytes === 0) throw new Error('The note is empty.');
  if (bytes > MOST_NOTE_BYTES)
    throw new Error(
      `The note has ${bytes} bytes, and the limit is ${MOST_NOTE_BYTES}. Send it as several.`,
    );

  const platform = await connect(options);
  const { store, mint, symbol } = await findMind(platform, name);
  await readIfAlive(store, symbol, platform.now());
  const proposal =
    options.replyTo === undefined
      ? undefined
      : await findLetter(store, options.replyTo.toUpperCase().replace('INBOX:', ''));
  if (options.replyTo !== undefined && !proposal)
    throw new Error(
      `${symbol} has written you nothing with the id ${options.replyTo}. See \`minds inbox ${symbol}\`.`,
    );
  if (proposal && (await revocationsOf(store))(false).taints(proposal))
    throw new Error(`${proposal.id} derives from a revoked source, and so would a reply to it.`);
  const { number } = await addNote(store, trustedSchema.parse(text), platform.now(), proposal);
  print(
    options,
    { id: `note:${number}`, mint, platform: platform.label },
    `Wrote note ${number} to ${oneLine(symbol)} on ${platform.label}. It is public, and is read at the first wake at which the mind can think.`,
  );
}
