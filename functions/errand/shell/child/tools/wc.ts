import { charactersOf } from '../text/lines.ts';
import type { Io } from './io.ts';
import { parseOptions } from './options.ts';

/** GNU cannot know a pipe's size beforehand, and leaves this much room. */
const PIPE_WIDTH = 7;

function occurrences(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count += 1;
  return count;
}

const COUNTERS: Record<string, (text: string) => number> = {
  l: (text) => occurrences(text, /\n/g),
  w: (text) => occurrences(text, /\S+/g),
  m: (text) => charactersOf(text).length,
  c: (text) => Buffer.byteLength(text),
};

export function wc(args: string[], io: Io): void {
  const options = parseOptions(args, 'l|lines w|words m|chars c|bytes');
  const { operands } = options;
  const chosen = Object.keys(COUNTERS).filter((letter) => options.has(letter));
  const letters = chosen.length > 0 ? chosen : ['l', 'w', 'c'];
  const rows: { name: string; counts: number[] }[] = [];
  let totalBytes = 0;
  let leastWidth = 1;
  for (const name of operands.length > 0 ? operands : ['-']) {
    const isFolder = Boolean(io.tree.find(io.resolve(name))?.names);
    // GNU complains of a folder, and still gives it a row.
    const text = io.read(name) ?? (isFolder ? '' : undefined);
    if (text === undefined) continue;
    if (isFolder || name === '-' || name.startsWith('/dev/')) leastWidth = PIPE_WIDTH;
    totalBytes += Buffer.byteLength(text);
    rows.push({ name, counts: letters.map((letter) => COUNTERS[letter]?.(text) ?? 0) });
  }
  const isLone = letters.length === 1 && operands.length <= 1;
  const width = isLone ? 1 : Math.max(leastWidth, String(totalBytes).length);
  const totals = letters.map((_, at) => rows.reduce((sum, row) => sum + (row.counts[at] ?? 0), 0));
  if (operands.length > 1) rows.push({ name: 'total', counts: totals });
  for (const { name, counts } of rows) {
    const columns = counts.map((count) => String(count).padStart(width));
    io.print(`${columns.join(' ')}${operands.length > 0 ? ` ${name}` : ''}\n`);
  }
}
