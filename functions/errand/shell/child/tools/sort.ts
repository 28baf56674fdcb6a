import { refuse } from '../refusal.ts';
import { compare, linesOf } from '../text/lines.ts';
import type { Io } from './io.ts';
import { parseOptions } from './options.ts';
import { sortValue, type SortValue } from './sort-values.ts';

const KEY = /^([1-9]\d*)(?:\.([1-9]\d*))?([bfghnrV]*)(?:,([1-9]\d*)(?:\.(\d+))?([bfghnrV]*))?$/;

interface Key {
  valueOf(line: string): SortValue;
  direction: number;
}

/** Compares bytes, as GNU does in the C and C.UTF-8 locales. */
export function sort(args: string[], io: Io): void {
  const options = parseOptions(
    args,
    'n|numeric-sort g|general-numeric-sort h|human-numeric-sort V|version-sort r|reverse ' +
      'f|ignore-case b u|unique s|stable k|key= t|field-separator=',
  );
  io.encoding = 'latin1';
  const separator = options.last('t');
  if (separator !== undefined && io.encoded(separator).length !== 1)
    refuse("the separator must be one ASCII character. A tab is written $'\\t'.");
  const flags = Array.from('bfghnrV')
    .filter((letter) => options.has(letter))
    .join('');
  const keys = (options.has('k') ? options.all('k') : ['1']).map((text) =>
    parseKey(text, flags, separator),
  );
  const lines = [...io.inputs(options.operands, 2)].flatMap(({ text }) => linesOf(text));
  if (io.status !== 0) return;

  const columns = keys.map((key) => ({ ...key, values: lines.map((line) => key.valueOf(line)) }));
  const byKeys = (a: number, b: number): number => {
    for (const { values, direction } of columns) {
      const order = compare(values[a], values[b]);
      if (order !== 0) return order * direction;
    }
    return 0;
  };
  const lastResort = options.has('s') || options.has('u') ? 0 : options.has('r') ? -1 : 1;
  const order = [...lines.keys()].sort(
    (a, b) => byKeys(a, b) || compare(lines[a], lines[b]) * lastResort,
  );
  const kept = options.has('u')
    ? order.filter((line, at) => at === 0 || byKeys(order[at - 1] ?? 0, line) !== 0)
    : order;
  io.printLines(kept.map((index) => lines[index] ?? ''));
}

function parseKey(text: string, globalFlags: string, separator: string | undefined): Key {
  const [, field, character = 1, startFlags = '', endField, endCharacter = 0, endFlags = ''] =
    KEY.exec(text) ?? refuse(`-k ${text} is not available. Write a key like -k2,2nr.`);
  const ownFlags = startFlags + endFlags;
  const flags = ownFlags || globalFlags;
  if (new Set(flags.match(/[ghnV]/g)).size > 1) refuse('choose one of -n, -g, -h and -V.');

  const startOf = (line: string, number: number, blanks: string): number => {
    let at = 0;
    for (let passed = 1; passed < number && at < line.length; passed += 1)
      at = fieldEnd(line, at, separator) + (separator ? 1 : 0);
    return (ownFlags ? blanks : globalFlags).includes('b') ? afterBlanks(line, at) : at;
  };
  const endOf = (line: string): number => {
    if (!endField) return line.length;
    const start = startOf(line, Number(endField), endFlags);
    return Number(endCharacter) ? start + Number(endCharacter) : fieldEnd(line, start, separator);
  };
  return {
    direction: flags.includes('r') ? -1 : 1,
    valueOf(line) {
      const start = startOf(line, Number(field), startFlags) + Number(character) - 1;
      return sortValue(line.slice(start, endOf(line)), flags);
    },
  };
}

const isBlank = (character: string | undefined): boolean => character === ' ' || character === '\t';

function afterBlanks(line: string, from: number): number {
  let at = from;
  while (isBlank(line[at])) at += 1;
  return at;
}

/** Without a separator, a field includes the blanks before it. */
function fieldEnd(line: string, from: number, separator: string | undefined): number {
  let at = separator ? from : afterBlanks(line, from);
  while (at < line.length && (separator ? line[at] !== separator : !isBlank(line[at]))) at += 1;
  return at;
}
