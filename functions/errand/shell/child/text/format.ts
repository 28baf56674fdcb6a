import { refuse } from '../refusal.ts';
import { charactersOf, sliceCharacters } from './lines.ts';

const DIRECTIVE = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?l{0,2}(.?)/gs;
const MOST_WIDTH = 10_000;
const RADIXES: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };

/** Each call takes the next argument. */
export interface Arguments {
  text(): string;
  character(): string;
  number(): number;
  integer(): bigint;
}

/** C's `printf`. */
export function format(template: string, args: Arguments): string {
  return template.replace(
    DIRECTIVE,
    (whole, flags: string, widthText: string, precisionText: string | undefined, kind: string) => {
      if (kind === '%') return '%';
      const size = (text: string): number => (text === '*' ? args.number() : Number(text));
      const width = size(widthText);
      const precision = precisionText === undefined ? undefined : size(precisionText);
      if (Math.abs(width) > MOST_WIDTH || (precision ?? 0) > MOST_WIDTH)
        refuse(`a width or a precision may be ${MOST_WIDTH} at most.`);
      const isLeft = flags.includes('-') || width < 0;
      const pad = (text: string): string => {
        const gap = ' '.repeat(Math.max(0, Math.abs(width) - charactersOf(text).length));
        return isLeft ? text + gap : gap + text;
      };
      if (kind === 's') return pad(sliceCharacters(args.text(), 0, precision));
      if (kind === 'c') return pad(args.character());
      if (flags.includes('#') || !/[diuoxXeEfFgG]/.test(kind))
        refuse(`the format ${whole} is not available. Write %% for a percent sign.`);
      const radix = RADIXES[kind];
      const { isNegative, digits } = radix
        ? integer(args.integer(), kind, radix, precision)
        : decimal(args.number(), kind.toLowerCase(), precision ?? 6);
      const sign = isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
      const hasZeros = flags.includes('0') && !isLeft && !(radix && precision !== undefined);
      const text = sign + digits.padStart(hasZeros ? width - sign.length : 0, '0');
      return pad(kind < 'a' ? text.toUpperCase() : text);
    },
  );
}

interface Signed {
  isNegative: boolean;
  digits: string;
}

function integer(value: bigint, kind: string, radix: number, leastDigits = 1): Signed {
  const shown = value < 0n && !'di'.includes(kind) ? BigInt.asUintN(64, value) : value;
  const digits = (shown < 0n ? -shown : shown).toString(radix).padStart(leastDigits, '0');
  return { isNegative: shown < 0n, digits };
}

function decimal(value: number, kind: string, precision: number): Signed {
  if (!Number.isFinite(value)) refuse(`a calculation gave ${value}.`);
  const size = Math.abs(value);
  const style = kind === 'f' ? fixed : kind === 'e' ? scientific : general;
  return { isNegative: value < 0 || Object.is(value, -0), digits: style(size, precision) };
}

/** `size` times a power of ten, exactly, with a tie going to even. `toFixed` sends a tie up. */
function scaled(size: number, power: number): bigint {
  let [whole, denominator] = [size, 1n];
  for (; !Number.isInteger(whole); whole *= 2) denominator *= 2n;
  const numerator = BigInt(whole) * 10n ** BigInt(Math.max(0, power));
  denominator *= 10n ** BigInt(Math.max(0, -power));
  const quotient = numerator / denominator;
  const excess = 2n * (numerator % denominator) - denominator;
  return quotient + (excess === 0n ? quotient % 2n : excess > 0n ? 1n : 0n);
}

function withPoint(units: bigint, places: number): string {
  const digits = units.toString().padStart(places + 1, '0');
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

function fixed(size: number, places: number): string {
  return withPoint(scaled(size, places), places);
}

function exponentOf(size: number, places: number): number {
  const exponent = Number(size.toExponential(20).split('e')[1]);
  const roundsUp = scaled(size, places - exponent) >= 10n ** BigInt(places + 1);
  return roundsUp ? exponent + 1 : exponent;
}

function scientific(size: number, places: number): string {
  const exponent = exponentOf(size, places);
  const power = `${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
  return `${withPoint(scaled(size, places - exponent), places)}e${power}`;
}

function general(size: number, precision: number): string {
  const places = Math.max(1, precision) - 1;
  const exponent = exponentOf(size, places);
  const isPlain = exponent >= -4 && exponent <= places;
  const text = isPlain ? fixed(size, places - exponent) : scientific(size, places);
  return text.replace(/(\.\d*?)0*(?=e|$)/, '$1').replace(/\.(?=e|$)/, '');
}
