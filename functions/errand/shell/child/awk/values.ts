import { refuse } from '../refusal.ts';
import { format } from '../text/format.ts';
import { compare, sliceCharacters, unescaped } from '../text/lines.ts';

/** Input that looks like a number: it compares as one, and prints as it was written. */
export interface NumericText {
  text: string;
  number: number;
}
/** `undefined` is a variable never set, which equals both 0 and "". */
export type Value = number | string | NumericText | undefined;
export type Table = Map<string, Value>;

const NUMBER_START = /^\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/;
const NUMBER = new RegExp(`${NUMBER_START.source}\\s*$`);
/** These change how gawk behaves. Taken for ordinary variables, they would quietly do nothing. */
const GAWK_ONLY =
  /^(ENVIRON|PROCINFO|IGNORECASE|FIELDWIDTHS|ARGV|ARGC|RT|ERRNO|SYMTAB|FUNCTAB|PREC|ROUNDMODE)$/;

export function requireKnownVariable(name: string): void {
  if (GAWK_ONLY.test(name))
    refuse(`${name} is not available. For order, pipe to sort. For case, use tolower().`);
}

export const stringValue = (written: string): string => unescaped(written, (other) => other);

export const fromInput = (text: string): Value =>
  NUMBER.test(text) ? { text, number: Number(text) } : text;

export function toNumber(value: Value): number {
  if (typeof value === 'string') return Number(NUMBER_START.exec(value)?.[0] ?? 0);
  return typeof value === 'object' ? value.number : (value ?? 0);
}

export function toText(value: Value, numberFormat: string): string {
  if (typeof value !== 'number') return typeof value === 'object' ? value.text : (value ?? '');
  if (Number.isSafeInteger(value)) return String(value);
  return Number.isInteger(value)
    ? BigInt(value).toString()
    : sprintf(numberFormat, [value], '%.6g');
}

export const isTrue = (value: Value): boolean =>
  Boolean(typeof value === 'object' ? value.number : value);

export function compareValues(a: Value, b: Value, numberFormat: string): number {
  return typeof a === 'string' || typeof b === 'string'
    ? compare(toText(a, numberFormat), toText(b, numberFormat))
    : compare(toNumber(a), toNumber(b));
}

export function sprintf(template: string, values: Value[], numberFormat: string): string {
  let used = 0;
  const next = (): Value =>
    used < values.length ? values[used++] : refuse('printf has too few values for its format.');
  return format(template, {
    text: () => toText(next(), numberFormat),
    number: () => toNumber(next()),
    integer: () => BigInt(Math.trunc(toNumber(next()))),
    character() {
      const value = next();
      return typeof value === 'string'
        ? sliceCharacters(value, 0, 1)
        : String.fromCodePoint(Math.trunc(toNumber(value)));
    },
  });
}
