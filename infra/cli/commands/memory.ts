import {
  TRUSTED_MEMORY,
  UNTRUSTED_MEMORY,
  type Memory,
} from '../../../functions/core/memory/memory.ts';
import { merged } from '../../../functions/core/store/merge.ts';
import type { Shelf } from '../../../functions/core/store/shelf.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { findMind } from '../find-mind.ts';
import { printEach, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine, shortTime, styled } from '../terminal.ts';

/** Trust is where a memory is kept, never what it says of itself. */
function marked(shelf: Shelf<Memory>, trusted: boolean): Shelf<Memory & { trusted: boolean }> {
  return { ...shelf, schema: shelf.schema.transform((memory) => ({ ...memory, trusted })) };
}

export async function listMemory(
  options: GlobalOptions & { last?: number },
  name: string,
): Promise<void> {
  const { store } = await findMind(await connect(options), name);
  const shelves = [marked(TRUSTED_MEMORY, true), marked(UNTRUSTED_MEMORY, false)];
  await printEach(
    options,
    merged(store, shelves, ({ at }) => at, options),
    {
      json: (memory) => [{ ...memory, at: isoTime(memory.at) }],
      words: ({ id, at, text, trusted, sources }) =>
        `${styled('bold', id)} ${trusted ? 'trusted' : 'untrusted'} ${styled('dim', `${shortTime(isoTime(at))}, from ${oneLine(sources.join(', '))}`)}\n  ${oneLine(text)}`,
      none: 'It remembers nothing yet.',
    },
  );
}
