import { refuse } from '../refusal.ts';
import { charactersOf, sliceCharacters } from '../text/lines.ts';
import { formatTime } from '../tools/date.ts';
import type { Machine } from './machine.ts';
import { isPlace, WHOLE_RECORD, type Expression } from './syntax.ts';
import { compareValues, fromInput, sprintf, toNumber, type Table, type Value } from './values.ts';

/** One call's arguments, each worked out when it is asked for. */
interface Call extends Machine {
  args: Expression[];
  arg(index: number): Expression;
  text(index: number): string;
  number(index: number): number;
  table(index: number): Table;
}
type Builtin = [leastArguments: number, mostArguments: number, run: (call: Call) => Value];

const lengthOf = (text: string): number => charactersOf(text).length;
const maths = (run: (x: number) => number): Builtin => [1, 1, (call) => run(call.number(0))];

function fill(table: Table, values: Value[], firstKey = 1): number {
  table.clear();
  values.forEach((value, index) => table.set(String(index + firstKey), value));
  return values.length;
}

function length(call: Call): number {
  const [argument = WHOLE_RECORD] = call.args;
  const table = argument.is === 'variable' && call.state.variable(argument.name).table;
  return table ? table.size : lengthOf(call.state.text(call.evaluate(argument)));
}

function substr(call: Call): string {
  const text = call.text(0);
  const start = Math.max(0, Math.trunc(call.number(1)) - 1);
  const count = call.args[2] ? Math.max(0, Math.trunc(call.number(2))) : Infinity;
  return sliceCharacters(text, start, start + count);
}

function index(call: Call): number {
  const text = call.text(0);
  const at = text.indexOf(call.text(1));
  return at < 0 ? 0 : lengthOf(text.slice(0, at)) + 1;
}

function split(call: Call): number {
  const text = call.text(0);
  const given = call.args[2];
  const separator = given?.is === 'regex' ? call.pattern(given) : given && call.text(2);
  const parts = call.state.splitBy(text, separator ?? call.state.setting('FS'));
  return fill(call.table(1), parts.map(fromInput));
}

function match(call: Call): number {
  const text = call.text(0);
  const found = call.pattern(call.arg(1)).find(text);
  const start = found ? lengthOf(text.slice(0, found.index)) + 1 : 0;
  call.state.set('RSTART', start);
  call.state.set('RLENGTH', found ? lengthOf(found[0]) : -1);
  if (call.args[2])
    fill(
      call.table(2),
      Array.from(found ?? [], (part) => fromInput(part ?? '')),
      0,
    );
  return start;
}

const substitute = (most: number): Builtin => [
  2,
  3,
  (call) => {
    const [, , place = WHOLE_RECORD] = call.args;
    const [pattern, template] = [call.pattern(call.arg(0)), call.text(1)];
    const target = isPlace(place)
      ? call.reference(place)
      : refuse('sub and gsub change a variable.');
    let count = 0;
    const result = pattern.replace(call.state.text(target.get()), ([whole], nth) => {
      if (nth > most) return whole;
      count = nth;
      return template.replace(/\\\\\\[\\&]|\\\\&|\\&|&/g, (mark) =>
        mark === '&' ? whole : mark === '\\\\&' ? `\\${whole}` : mark.replace(/\\(.)/g, '$1'),
      );
    });
    if (count > 0) target.set(result);
    return count;
  },
];

function gensub(call: Call): string {
  const [template, which] = [call.text(1), call.text(2)];
  const text = call.state.text(call.evaluate(call.args[3] ?? WHOLE_RECORD));
  return call.pattern(call.arg(0)).replace(text, (found, nth) => {
    if (!/^g/i.test(which) && nth !== Math.max(1, Math.trunc(toNumber(which)))) return found[0];
    return template.replace(/\\(.)|&/gs, (_, escaped: string = '0') =>
      /\d/.test(escaped) ? (found[Number(escaped)] ?? '') : escaped,
    );
  });
}

const sorter = (itemsOf: (table: Table) => Iterable<Value>): Builtin => [
  1,
  2,
  (call) => {
    const rank = (value: Value): number => Number(typeof value === 'string');
    const sorted = [...itemsOf(call.table(0))].sort(
      (a, b) => rank(a) - rank(b) || compareValues(a, b, '%.6g'),
    );
    return fill(call.table(call.args.length - 1), sorted);
  },
];

function mktime(call: Call): number {
  const parts = call.text(0).trim().split(/\s+/).map(Number);
  const [year = 0, month = 0, ...rest] = parts;
  const atMs = parts.length < 6 ? Number.NaN : Date.UTC(year, month - 1, ...rest.slice(0, 4));
  return Number.isNaN(atMs) ? -1 : atMs / 1_000;
}

function formatted(call: Call): string {
  const template = call.text(0);
  const values = call.args.slice(1).map((argument) => call.evaluate(argument));
  return sprintf(template, values, call.state.setting('CONVFMT'));
}

export const BUILTINS = new Map<string, Builtin>(
  Object.entries<Builtin>({
    length: [0, 1, length],
    substr: [2, 3, substr],
    index: [2, 2, index],
    split: [2, 3, split],
    match: [2, 3, match],
    sub: substitute(1),
    gsub: substitute(Infinity),
    gensub: [3, 4, gensub],
    sprintf: [1, Infinity, formatted],
    tolower: [1, 1, (call) => call.text(0).toLowerCase()],
    toupper: [1, 1, (call) => call.text(0).replace(/[^ß]+/g, (run) => run.toUpperCase())],
    asort: sorter((table) => table.values()),
    asorti: sorter((table) => table.keys()),
    int: maths((x) => Math.trunc(x) + 0),
    sqrt: maths(Math.sqrt),
    exp: maths(Math.exp),
    log: maths(Math.log),
    sin: maths(Math.sin),
    cos: maths(Math.cos),
    atan2: [2, 2, (call) => Math.atan2(call.number(0), call.number(1))],
    systime: [0, 0, () => Math.floor(Date.now() / 1_000)],
    mktime: [1, 2, mktime],
    strftime: [
      1,
      3,
      (call) => formatTime(call.args[1] ? call.number(1) * 1_000 : Date.now(), call.text(0)),
    ],
    close: [1, 1, (call) => (call.input.close(call.text(0)) ? 0 : -1)],
    fflush: [0, 1, () => 0],
  }),
);

export function callBuiltin(name: string, args: Expression[], machine: Machine): Value {
  const [least, most, run] =
    BUILTINS.get(name) ??
    refuse(`there is no function ${name}. It has: ${[...BUILTINS.keys()].join(' ')}.`);
  if (args.length < least || args.length > most)
    refuse(`${name} is not available with ${args.length} arguments.`);
  const arg = (at: number): Expression => args[at] ?? WHOLE_RECORD;
  return run({
    ...machine,
    args,
    arg,
    text: (at) => machine.state.text(machine.evaluate(arg(at))),
    number: (at) => toNumber(machine.evaluate(arg(at))),
    table(at) {
      const array = arg(at);
      return array.is === 'variable'
        ? machine.state.table(array.name)
        : refuse(`${name} needs an array.`);
    },
  });
}
