import * as z from 'zod';
import { redact } from '../../core/redaction/held-secrets.ts';
import { defineTool } from '../../core/thinking/tool.ts';
import { SECOND_MS } from '../../core/time.ts';
import type { Kit } from '../desk.ts';
import { mindFiles } from '../files/mind-files.ts';
import { LAYOUT } from '../files/views.ts';
import { openShell } from '../shell/shell.ts';

const MOST_SHOWN_CHARACTERS = 8_000;
/** It covers reading the files from the tables too. */
const COMMAND_TIMEOUT_MS = 15 * SECOND_MS;

const RULES = {
  read: 'It only reads: ls, cat, grep, sed -n, head, tail, wc, sort, find, awk, jq and their like, in pipes, and git log, show and diff.',
  write:
    'It has ls, cat, grep, sed, head, tail, wc, sort, find, awk, jq, git log and their like, and may change files under workspace/ alone.',
};

export function shellKit(mode: 'read' | 'write'): Kit {
  return async (desk) => {
    const shell = openShell({
      files: await mindFiles(desk),
      mode,
      childFolder: import.meta.dirname,
    });
    const tool = defineTool({
      name: 'shell',
      effect: 'reads_outside',
      description: "Run a shell command over the mind's files.",
      input: z.object({ command: z.string() }),
      async run({ command }) {
        const text = redact(await shell.run(command, COMMAND_TIMEOUT_MS));
        if (text.length <= MOST_SHOWN_CHARACTERS) return { next: 'read', text };
        const note = `[Cut: this is the first ${MOST_SHOWN_CHARACTERS} of ${text.length} characters. Narrow it with grep, tail or awk.]`;
        return {
          next: 'read',
          text: `${text.slice(0, MOST_SHOWN_CHARACTERS).toWellFormed()}\n${note}`,
        };
      },
    });
    const guidance = `Your shell is over the mind's own files. ${RULES[mode]} Let awk do any arithmetic.\n${LAYOUT}`;
    return { tools: [tool], guidance, [Symbol.asyncDispose]: () => shell.close() };
  };
}
