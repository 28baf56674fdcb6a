import { refuse } from '../refusal.ts';
import { unescaped } from '../text/lines.ts';
import { parseOptions } from './options.ts';

/** Refuses a use that is not known to match GNU, and gives the arguments to run with. */
export type Vet = (args: string[]) => string[];

const FIND_FLAGS = /^(-(o|or|a|and|not|empty|prune|print|print0)|[!()])$/;
const FIND_VALUES: Record<string, RegExp> = {
  '-name': /./,
  '-iname': /./,
  '-path': /./,
  '-ipath': /./,
  '-newer': /./,
  '-type': /^[fd]$/,
  '-maxdepth': /^\d+$/,
  '-mindepth': /^\d+$/,
  '-mtime': /^-\d+$/,
  // GNU rounds a size up to its unit before it compares.
  '-size': /^(\+\d+[kM]|[+-]?\d+c|\+?0)$/,
  '-printf': /^([^%\\]|%[spfP%]|\\[nt])*$/,
};

const withOptions =
  (specification: string): Vet =>
  (args) => {
    parseOptions(args, specification);
    return args;
  };

function find(args: string[]): string[] {
  const start = args.findIndex((arg) => /^[-!(]/.test(arg));
  for (let at = start; at >= 0 && at < args.length; at += 1) {
    const test = args[at] ?? '';
    if (FIND_FLAGS.test(test)) continue;
    const shape = test.startsWith('-') ? FIND_VALUES[test] : undefined;
    if (!shape)
      refuse(
        `${test} is not available. Quote patterns, and use ${Object.keys(FIND_VALUES).join(' ')}.`,
      );
    const value = args[(at += 1)] ?? '';
    if (!shape.test(value))
      refuse(`${test} ${value} is not available. Forms that are: -size -900c, -printf '%s %p\\n'.`);
  }
  return args;
}

function paste(args: string[]): string[] {
  const options = parseOptions(args, 's d=');
  const delimiters = unescaped(options.last('d') ?? '\t', (other) => other);
  const operands = options.operands.length > 0 ? options.operands : ['-'];
  return [...(options.has('s') ? ['-s'] : []), '-d', delimiters, ...operands];
}

function stat(args: string[]): string[] {
  if (!/^([^%\\]|%[sn])+$/.test(parseOptions(args, 'c=').last('c') ?? ''))
    refuse("only stat -c '%s %n' is available. For times, use ls -l or git log.");
  return args;
}

function tr(args: string[]): string[] {
  if (parseOptions(args, 'c d s').operands.some((set) => /[^\0-~]|\[.\*\d*\]|\[=|\\\d/.test(set)))
    refuse("it takes only ASCII characters, ranges and classes. Use sed 'y/.../.../' or sed s.");
  return args;
}

function seq(args: string[]): string[] {
  const options = args.filter((arg) => !/^-\d+$/.test(arg));
  if (!parseOptions(options, 'w s=').operands.every((operand) => /^\d{1,15}$/.test(operand)))
    refuse('it takes only whole numbers. For others, use a for loop in awk.');
  return args;
}

/** The interpreter's own commands. */
export const BORROWED_INSPECTORS: Record<string, Vet> = {
  base64: withOptions('d|decode w='),
  basename: withOptions('a s='),
  cat: withOptions('n b s A E T'),
  dirname: withOptions(''),
  echo: (args) => args,
  expand: withOptions('t='),
  find,
  fold: withOptions('s w='),
  md5sum: withOptions(''),
  paste,
  pwd: withOptions(''),
  rev: withOptions(''),
  seq,
  sha1sum: withOptions(''),
  sha256sum: withOptions(''),
  stat,
  tr,
};

export const BORROWED_WRITERS: Record<string, Vet> = {
  cp: withOptions('r R n'),
  mkdir: withOptions('p'),
  mv: withOptions('f n'),
  rm: withOptions('r R f'),
  rmdir: withOptions(''),
  tee: withOptions('a'),
  touch: withOptions(''),
};
