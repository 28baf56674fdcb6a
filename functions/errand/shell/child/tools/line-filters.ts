import { refuse } from '../refusal.ts';
import { compare, linesOf, linesWithEnds } from '../text/lines.ts';
import type { Io } from './io.ts';
import { countOf, parseOptions } from './options.ts';

export function uniq(args: string[], io: Io): void {
  const options = parseOptions(args, 'c|count d|repeated u|unique i|ignore-case');
  if (options.operands.length > 1) refuse('give one file. A second one would be written to.');
  io.encoding = 'latin1';
  const groups: { line: string; key: string; count: number }[] = [];
  for (const line of linesOf(io.read(options.operands[0] ?? '-') ?? '')) {
    const key = options.has('i') ? line.replace(/[a-z]+/g, (run) => run.toUpperCase()) : line;
    const last = groups.at(-1);
    if (last?.key === key) last.count += 1;
    else groups.push({ line, key, count: 1 });
  }
  io.printLines(
    groups
      .filter(({ count }) => !options.has(count === 1 ? 'd' : 'u'))
      .map(({ line, count }) => (options.has('c') ? `${String(count).padStart(7)} ${line}` : line)),
  );
}

export function tac(args: string[], io: Io): void {
  for (const { text } of io.inputs(parseOptions(args, '').operands))
    io.print(linesWithEnds(text).reverse().join(''));
}

export function nl(args: string[], io: Io): void {
  const options = parseOptions(args, 'b= w= s= v=');
  const style = options.last('b') ?? 't';
  if (style !== 'a' && style !== 't') refuse('only -ba and -bt are available.');
  const width = countOf(options.last('w') ?? '6');
  const separator = options.last('s') ?? '\t';
  let next = countOf(options.last('v') ?? '1');
  for (const { text } of io.inputs(options.operands)) {
    for (const line of linesOf(text)) {
      if (line === '' && style === 't') io.print(`${' '.repeat(width + separator.length)}\n`);
      else io.print(`${String(next++).padStart(width)}${separator}${line}\n`);
    }
  }
}

export function comm(args: string[], io: Io): void {
  const options = parseOptions(args, '1 2 3');
  if (options.operands.length !== 2) refuse('give two files.');
  io.encoding = 'latin1';
  const [left, right] = Array.from(io.inputs(options.operands), ({ text }) => linesOf(text));
  if (!left || !right) return;
  const isSorted = (lines: string[]): boolean =>
    lines.every((line, index) => (lines[index - 1] ?? '') <= line);
  if (!isSorted(left) || !isSorted(right)) refuse('sort both files first: <(sort file).');
  const shown = ['1', '2', '3'].filter((column) => !options.has(column));
  for (let [i, j] = [0, 0]; i < left.length || j < right.length;) {
    const [a, b] = [left[i], right[j]];
    const order = a === undefined ? 1 : b === undefined ? -1 : compare(a, b);
    const position = shown.indexOf(order < 0 ? '1' : order > 0 ? '2' : '3');
    if (position >= 0) io.print(`${'\t'.repeat(position)}${order > 0 ? b : a}\n`);
    if (order <= 0) i += 1;
    if (order >= 0) j += 1;
  }
}
