import { refuse } from '../refusal.ts';
import { format, type Arguments } from '../text/format.ts';
import { unescaped } from '../text/lines.ts';
import type { Io } from './io.ts';

const INTEGER = /^\s*([+-]?)(0x[\da-f]+|0[0-7]*|[1-9]\d*)$/i;
const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function printf(args: string[], io: Io): void {
  if (/^-(?!-$)./s.test(args[0] ?? ''))
    refuse("it has no options. To print a leading dash, write printf -- '- text'.");
  const [written = refuse('give a format.'), ...values] = args[0] === '--' ? args.slice(1) : args;
  // The shell's printf counts widths in bytes.
  io.encoding = 'latin1';
  const template = io.encoded(
    unescaped(written, (character) => {
      if (/[ceEuU]/.test(character)) refuse(`\\${character} is not available.`);
      return /["'?]/.test(character) ? character : `\\${character}`;
    }),
  );
  let used = 0;
  const text = (): string => io.encoded(values[used++] ?? '');
  const source: Arguments = {
    text,
    character: () => text().charAt(0),
    number() {
      const value = text() || '0';
      return DECIMAL.test(value) ? Number(value) : refuse(`${value} is not a number.`);
    },
    integer() {
      const value = text() || '0';
      const [, sign, digits = ''] =
        INTEGER.exec(value) ?? refuse(`${value} is not a whole number.`);
      const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
      if (size >= 2n ** 63n) refuse(`${value} is too large.`);
      return sign === '-' ? -size : size;
    },
  };
  do io.print(format(template, source));
  while (used > 0 && used < values.length);
}
