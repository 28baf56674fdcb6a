import { refuse } from '../refusal.ts';
import { linesWithEnds } from '../text/lines.ts';
import type { Tool } from './io.ts';
import { countOf, parseOptions, spellOutCount } from './options.ts';

/** The part to keep, as `slice` takes it, of a file with `length` lines or bytes. */
type Part = (sign: string, count: number, length: number) => [number, number];

const partTool =
  (part: Part): Tool =>
  (args, io) => {
    if (/^\+\d/.test(args[0] ?? '')) refuse(`write -n ${args[0]}.`);
    const options = parseOptions(spellOutCount(args, 'n'), 'n|lines= c|bytes= q|quiet v|verbose');
    const amount = options.last('c') ?? options.last('n') ?? '10';
    const count = countOf(amount.replace(/^[+-]/, ''));
    const hasHeaders = options.has('v') || (options.operands.length > 1 && !options.has('q'));
    io.encoding = 'latin1';
    let gap = '';
    for (const { name, text } of io.inputs(options.operands)) {
      if (hasHeaders)
        io.print(`${gap}==> ${name === '-' ? 'standard input' : io.encoded(name)} <==\n`);
      gap = '\n';
      const units = options.has('c') ? text : linesWithEnds(text);
      const [start, end] = part(amount.charAt(0), count, units.length);
      const kept = units.slice(Math.max(0, start), Math.max(0, end));
      io.print(typeof kept === 'string' ? kept : kept.join(''));
    }
  };

export const head = partTool((sign, count, length) => [0, sign === '-' ? length - count : count]);

export const tail = partTool((sign, count, length) => [
  sign === '+' ? count - 1 : length - count,
  length,
]);
