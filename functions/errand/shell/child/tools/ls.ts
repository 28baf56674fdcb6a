import { compare } from '../text/lines.ts';
import type { Entry } from '../tree.ts';
import { formatTime } from './date.ts';
import type { Io } from './io.ts';
import { parseOptions, type Options } from './options.ts';

const BLOCK_BYTES = 4_096;
const HALF_YEAR_MS = 15_778_476_000;

interface Item {
  name: string;
  entry: Entry;
  size: () => number;
}

export function ls(args: string[], io: Io): void {
  const options = parseOptions(args, '1 l a|all A R|recursive d r|reverse t S F|p h color');
  const operands = options.operands.length > 0 ? options.operands : ['.'];

  function itemAt(path: string, name: string): Item[] {
    const entry = io.tree.find(io.resolve(path));
    if (!entry) io.fail(`cannot access '${path}': No such file or directory`, 2);
    const size = (): number => (entry?.names ? BLOCK_BYTES : io.tree.read(io.resolve(path)).length);
    return entry ? [{ name, entry, size }] : [];
  }

  const named = sorted(
    operands.flatMap((name) => itemAt(name, name)),
    options,
  );
  const isOpened = ({ entry }: Item): boolean => Boolean(entry.names) && !options.has('d');
  const files = named.filter((item) => !isOpened(item));
  io.printLines(rowsOf(files, options));
  let gap = files.length > 0 ? '\n' : '';

  function list(folder: string): void {
    if (operands.length > 1 || options.has('R')) io.print(`${gap}${folder}:\n`);
    gap = '\n';
    const prefix = folder.replace(/\/*$/, '/');
    const names = [...(options.has('a') ? ['.', '..'] : []), ...io.tree.names(io.resolve(folder))];
    const shown = names.filter((name) => options.has('a') || options.has('A') || name[0] !== '.');
    const items = sorted(
      shown.flatMap((name) => itemAt(prefix + name, name)),
      options,
    );
    if (options.has('l')) {
      const blocks = items.reduce((sum, item) => sum + Math.ceil(item.size() / BLOCK_BYTES), 0);
      io.print(`total ${options.has('h') ? humanSize(blocks * BLOCK_BYTES) : blocks * 4}\n`);
    }
    io.printLines(rowsOf(items, options));
    for (const { name, entry } of options.has('R') ? items : [])
      if (entry.names && !/^\.\.?$/.test(name)) list(prefix + name);
  }
  for (const { name } of named.filter(isOpened)) list(name);
}

function sorted(items: Item[], options: Options): Item[] {
  const rank = (item: Item): number =>
    options.has('S') ? item.size() : options.has('t') ? item.entry.at : 0;
  const inOrder = items.toSorted((a, b) => rank(b) - rank(a) || compare(a.name, b.name));
  return options.has('r') ? inOrder.reverse() : inOrder;
}

function rowsOf(items: Item[], options: Options): string[] {
  const nameOf = ({ name, entry }: Item): string =>
    entry.names && options.has('F') ? `${name}/` : name;
  if (!options.has('l')) return items.map(nameOf);
  const sizes = items.map((item) => (options.has('h') ? humanSize : String)(item.size()));
  const width = sizes.reduce((widest, size) => Math.max(widest, size.length), 0);
  return items.map((item, index) => {
    const { at, names } = item.entry;
    const time = formatTime(
      at,
      Math.abs(Date.now() - at) < HALF_YEAR_MS ? '%b %e %H:%M' : '%b %e  %Y',
    );
    const mode = names ? 'drwxr-xr-x' : '-rw-r--r--';
    return `${mode} 1 mind mind ${sizes[index]?.padStart(width)} ${time} ${nameOf(item)}`;
  });
}

function humanSize(bytes: number): string {
  if (bytes < 1_024) return String(bytes);
  const [size, unit] = bytes > 1_023 * 1_024 ? [bytes / 1_024 ** 2, 'M'] : [bytes / 1_024, 'K'];
  const tenths = Math.ceil(size * 10);
  return `${tenths < 100 ? (tenths / 10).toFixed(1) : Math.ceil(size)}${unit}`;
}
