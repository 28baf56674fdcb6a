import { posix } from 'node:path';
import { refuse } from '../refusal.ts';
import { linesOf } from '../text/lines.ts';
import type { Pattern } from '../text/pattern.ts';
import { grepPattern, shownPart } from './grep-pattern.ts';
import type { Io } from './io.ts';
import { countOf, parseOptions, spellOutCount, type Options } from './options.ts';

const SPECIFICATION =
  'E|extended-regexp F|fixed-strings P|perl-regexp e|regexp= f|file= i|ignore-case ' +
  'v|invert-match w|word-regexp x|line-regexp c|count l|files-with-matches L|files-without-match ' +
  'm|max-count= o|only-matching q|quiet s|no-messages h|no-filename H|with-filename ' +
  'n|line-number A|after-context= B|before-context= C|context= r|R|recursive ' +
  'include= exclude= exclude-dir= a|I|text color|colour|line-buffered';

export function grep(args: string[], io: Io): void {
  const options = parseOptions(spellOutCount(args, 'C'), SPECIFICATION);
  const operands = [...options.operands];
  const pattern = grepPattern(patternsOf(options, operands, io), options);
  if (io.status !== 0) return;
  const named = operands.length > 0 ? operands : [options.has('r') ? '' : '-'];
  const names = named.flatMap((name) => filesUnder(name, options, io));
  const hasNames =
    options.has('H') || (!options.has('h') && (named.length > 1 || names[0] !== named[0]));
  const most = options.has('m') ? countOf(options.last('m') ?? '') : Infinity;
  const isInverted = options.has('v');
  const print = printer(pattern, options, io);
  let hasFound = false;
  for (const name of names) {
    const entry = io.tree.find(io.resolve(name));
    const isSilenced = options.has('s') && name !== '-' && (!entry || entry.names);
    if (isSilenced) io.status = 2;
    const text = isSilenced ? undefined : io.read(name, 2);
    if (text === undefined) continue;
    const lines = linesOf(text);
    const chosen: number[] = [];
    for (let at = 0; at < lines.length && chosen.length < most; at += 1)
      if (pattern.test(lines[at] ?? '') !== isInverted) chosen.push(at);
    hasFound ||= chosen.length > 0;
    const label = name === '-' ? '(standard input)' : name;
    if (options.has('q')) continue;
    if (options.has('l') || options.has('L')) {
      if (options.has(chosen.length > 0 ? 'l' : 'L')) io.print(`${label}\n`);
    } else if (options.has('c')) io.print(`${hasNames ? `${label}:` : ''}${chosen.length}\n`);
    else print(lines, chosen, hasNames ? label : undefined);
  }
  if (hasFound && options.has('q')) io.status = 0;
  else if (!hasFound) io.status ||= 1;
}

/** Takes the first operand as the pattern, if no option gives one. */
function patternsOf(options: Options, operands: string[], io: Io): string[] {
  if (!options.has('e') && !options.has('f'))
    return (operands.shift() ?? refuse('give a pattern.')).split('\n');
  return [
    ...options.all('e').flatMap((text) => text.split('\n')),
    ...options.all('f').flatMap((file) => linesOf(io.read(file, 2) ?? '')),
  ];
}

function filesUnder(name: string, options: Options, io: Io): string[] {
  const matches = (option: string): boolean =>
    options.all(option).some((glob) => posix.matchesGlob(posix.basename(name), glob));
  if (options.has('r') && io.tree.find(io.resolve(name))?.names) {
    if (matches('exclude-dir')) return [];
    const prefix = name === '' ? '' : name.replace(/\/*$/, '/');
    return io.tree
      .names(io.resolve(name))
      .flatMap((child) => filesUnder(prefix + child, options, io));
  }
  const isLeftOut = matches('exclude') || (options.has('include') && !matches('include'));
  return isLeftOut && name !== '-' ? [] : [name];
}

type Print = (lines: string[], chosen: number[], label: string | undefined) => void;

function printer(pattern: Pattern, options: Options, io: Io): Print {
  const context = (side: string): number => countOf(options.last(side) ?? options.last('C') ?? '0');
  const [before, after] = [context('B'), context('A')];
  const hasContext = ['A', 'B', 'C'].some((name) => options.has(name));
  let hasPrinted = false;
  return (lines, chosen, label) => {
    const printLine = (at: number, mark: string): void => {
      const line = lines[at] ?? '';
      const prefix = `${label ? label + mark : ''}${options.has('n') ? `${at + 1}${mark}` : ''}`;
      if (!options.has('o')) io.print(`${prefix}${line}\n`);
      else if (mark === ':')
        for (const part of Array.from(pattern.all(line), shownPart))
          if (part) io.print(`${prefix}${part}\n`);
    };
    let next = -1;
    for (const [index, at] of chosen.entries()) {
      const first = Math.max(0, next, at - before);
      if (hasContext && hasPrinted && first > next) io.print('--\n');
      const end = Math.min(at + after + 1, chosen[index + 1] ?? lines.length);
      for (next = first; next < end; next += 1) printLine(next, next === at ? ':' : '-');
      hasPrinted = true;
    }
  };
}
