import { refuse } from '../refusal.ts';
import { linesOf } from '../text/lines.ts';
import type { Io } from './io.ts';
import { parseOptions } from './options.ts';

export function column(args: string[], io: Io): void {
  const options = parseOptions(args, 't s=');
  const separator = options.last('s');
  if (!options.has('t') || (separator !== undefined && separator.length !== 1))
    refuse('only column -t is available, with one character for -s.');
  const rows = [...io.inputs(options.operands)]
    .flatMap(({ text }) => linesOf(text))
    .filter((line) => line.trim() !== '')
    .map((line) => (separator ? line.split(separator) : line.trim().split(/\s+/)));
  const widths: number[] = [];
  for (const cells of rows)
    for (const [at, cell] of cells.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  for (const cells of rows) {
    const padded = widths.map((width, at) =>
      (cells[at] ?? '').padEnd(at + 1 < widths.length ? width : 0),
    );
    io.print(`${padded.join('  ')}\n`);
  }
}
