import { refuse } from '../refusal.ts';
import { hunksOf, normal, unified } from '../text/differences.ts';
import { formatTime } from './date.ts';
import type { Io } from './io.ts';
import { countOf, parseOptions } from './options.ts';

export function diff(args: string[], io: Io): void {
  const options = parseOptions(args, 'u U= q|brief');
  if (options.operands.length !== 2) refuse('give two files.');
  const [before, after] = io.inputs(options.operands, 2);
  if (!before || !after || before.text === after.text) return;
  io.status = 1;
  if (options.has('q')) return io.print(`Files ${before.name} and ${after.name} differ\n`);
  if (!options.has('u') && !options.has('U'))
    return io.print(normal(hunksOf(before.text, after.text, 0)));
  const label = (name: string): string =>
    `${name}\t${formatTime(io.tree.find(io.resolve(name))?.at ?? Date.now(), '%F %T.000000000 %z')}`;
  io.print(`--- ${label(before.name)}\n+++ ${label(after.name)}\n`);
  io.print(unified(hunksOf(before.text, after.text, countOf(options.last('U') ?? '3'))));
}
