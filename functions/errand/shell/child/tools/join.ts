import { refuse } from '../refusal.ts';
import { compare, linesOf } from '../text/lines.ts';
import type { Io } from './io.ts';
import { countOf, parseOptions } from './options.ts';

export function join(args: string[], io: Io): void {
  const options = parseOptions(args, 't= 1= 2= j= a= v=');
  if (options.operands.length !== 2) refuse('give two files.');
  io.encoding = 'latin1';
  const separator = options.last('t');
  if (separator !== undefined && io.encoded(separator).length !== 1)
    refuse('the separator must be one ASCII character.');
  const [left, right] = [...io.inputs(options.operands)].map(({ text }, side) => {
    const keyField = countOf(options.last(String(side + 1)) ?? options.last('j') ?? '1');
    return rowsByKey(text, keyField - 1, separator);
  });
  if (!left || !right) return;
  const unpaired = [...options.all('a'), ...options.all('v')];
  for (const key of [...new Set([...left.keys(), ...right.keys()])].sort(compare)) {
    const [lefts, rights] = [left.get(key), right.get(key)];
    if (lefts && rights ? options.has('v') : !unpaired.includes(lefts ? '1' : '2')) continue;
    for (const first of lefts ?? [[]])
      for (const second of rights ?? [[]])
        io.print(`${[key, ...first, ...second].join(separator ?? ' ')}\n`);
  }
}

/** Each row without its key. */
function rowsByKey(text: string, keyIndex: number, separator?: string): Map<string, string[][]> {
  if (keyIndex < 0) refuse('fields count from 1.');
  const rows = new Map<string, string[][]>();
  let lastKey = '';
  for (const line of linesOf(text)) {
    const fields = separator ? line.split(separator) : line.replace(/^[ \t]+/, '').split(/[ \t]+/);
    const [key = ''] = fields.splice(keyIndex, 1);
    if (key < lastKey) refuse('sort both files by the key first: <(sort -t, -k1,1 file).');
    lastKey = key;
    if (!rows.get(key)?.push(fields)) rows.set(key, [fields]);
  }
  return rows;
}
