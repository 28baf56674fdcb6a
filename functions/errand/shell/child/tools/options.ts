import { refuse } from '../refusal.ts';

export interface Options {
  operands: string[];
  has(name: string): boolean;
  last(name: string): string | undefined;
  all(name: string): string[];
}

/**
 * GNU's `getopt_long`. The specification lists each option's names, as in `'q|quiet n|lines= x'`,
 * where `=` marks a value. An option is then known by its first name. Any other is refused.
 */
export function parseOptions(args: string[], specification: string): Options {
  const known = specification
    .split(' ')
    .filter(Boolean)
    .map((entry) => ({
      names: entry.replace('=', '').split('|'),
      takesValue: entry.endsWith('='),
    }));
  const values = new Map<string, string[]>();
  const operands: string[] = [];
  const rest = args.toReversed();

  /** Says whether the option took a value. */
  function take(dashes: string, name: string, attached: string | undefined): boolean {
    const option = known.find(({ names }) => names.includes(name));
    if (!option) {
      const shown = known.map(({ names: [first = ''] }) => (first[1] ? `--${first}` : `-${first}`));
      refuse(`the option ${dashes}${name} is not available. It has: ${shown.join(' ') || 'none'}.`);
    }
    const [key = name] = option.names;
    const value = option.takesValue
      ? (attached ?? rest.pop() ?? refuse(`the option ${dashes}${name} needs a value.`))
      : '';
    values.set(key, [...(values.get(key) ?? []), value]);
    return option.takesValue;
  }

  for (let arg = rest.pop(); arg !== undefined; arg = rest.pop()) {
    const long = /^--([^=]+)(?:=(.*))?$/s.exec(arg);
    if (arg === '--') while (rest.length > 0) operands.push(rest.pop() ?? '');
    else if (long) take('--', long[1] ?? '', long[2]);
    else if (!/^-./s.test(arg)) operands.push(arg);
    else
      for (let at = 1; at < arg.length; at += 1)
        if (take('-', arg.charAt(at), arg.slice(at + 1) || undefined)) break;
  }
  return {
    operands,
    has: (name) => values.has(name),
    last: (name) => values.get(name)?.at(-1),
    all: (name) => values.get(name) ?? [],
  };
}

export function countOf(text: string): number {
  return /^\d+$/.test(text) ? Number(text) : refuse(`${text} is not a plain whole number.`);
}

/** Turns the old spelling `-5` into an option with a value, unless it is itself such a value. */
export function spellOutCount(args: string[], option: string): string[] {
  return args.map((arg, index) =>
    /^-\d+$/.test(arg) &&
    !/^(-[a-zA-Z]*[ncef]|--(lines|bytes|regexp)?)$/.test(args[index - 1] ?? '')
      ? `-${option}${arg.slice(1)}`
      : arg,
  );
}
