import * as z from 'zod';
import { parseDecimal } from '../../../catalog/decimal.ts';
import { lamportsSchema, nanoUsdSchema } from '../../../functions/core/money.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../functions/core/time.ts';

// With an exponent, since programs that write JSON use one.
const NUMBER = String.raw`((?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)`;
const MOST_WHOLE_UNITS = 1_000_000_000n;
const MOST_DURATION_DAYS = 36_500;
const MONTHS_A_YEAR = 12;
const UNITS_MS: Record<string, number> = {
  s: SECOND_MS,
  m: MINUTE_MS,
  h: HOUR_MS,
  d: DAY_MS,
  w: 7 * DAY_MS,
};

/** A typed quantity. A comma is refused, since 1,500 is one and a half in much of the world. */
function quantity(pattern: string, scale: number, example: string): z.ZodType<bigint, string> {
  const form = new RegExp(`^${pattern}$`, 'i');
  return z.string().transform((text, context) => {
    const units = parseDecimal(form.exec(text.trim())?.[1] ?? '', scale);
    if (units !== undefined && units <= MOST_WHOLE_UNITS * 10n ** BigInt(scale)) return units;
    const advice = text.includes(',')
      ? 'with no comma, and a point for decimals'
      : `from 0 to a billion, with ${scale === 0 ? 'no' : `at most ${scale}`} decimals`;
    context.addIssue(`"${text.slice(0, 40)}" is not like ${example}. Write it so, ${advice}`);
    return z.NEVER;
  });
}

export const typedUsd = quantity(
  String.raw`(?:\$|USD)?\s*${NUMBER}\s*(?:\$|USD)?`,
  9,
  '$1.50',
).transform((units) => nanoUsdSchema.parse(units));
export const typedSol = quantity(String.raw`${NUMBER}\s*(?:SOL)?`, 9, '0.5 SOL').transform(
  (units) => lamportsSchema.parse(units),
);
/** In basis points. The sign is needed, since 0.1 could be a tenth or a thousandth. */
export const typedPercent = quantity(String.raw`${NUMBER}\s*%`, 2, '10%').transform(Number);

export const typedCount = quantity(NUMBER, 0, '8').transform(Number);

const DURATION = new RegExp(
  String.raw`^${NUMBER}\s*(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)$`,
  'i',
);

/** In milliseconds. */
export const typedDuration = z.string().transform((text, context) => {
  const [, amount, unit = ''] = DURATION.exec(text.trim()) ?? [];
  if (unit === 'M' && Number(amount) <= MONTHS_A_YEAR) {
    context.addIssue(`"${text.slice(0, 40)}" could be minutes or months. Write it like 15m or 30d`);
    return z.NEVER;
  }
  const durationMs = Math.round(Number(amount) * (UNITS_MS[unit.charAt(0).toLowerCase()] ?? NaN));
  if (durationMs > 0 && durationMs <= MOST_DURATION_DAYS * DAY_MS) return durationMs;
  const fault =
    durationMs > 0 ? `is over ${MOST_DURATION_DAYS} days` : 'is not a duration like 15m, 6h or 30d';
  context.addIssue(`"${text.slice(0, 40)}" ${fault}`);
  return z.NEVER;
});

/** Reads one argument of a command. */
export function readTyped<Value>(
  schema: z.ZodType<Value, string | undefined>,
  text: string,
  what: string,
): Value {
  const parsed = schema.safeParse(text);
  if (!parsed.success) throw new Error(`${what}: ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}

/** The same, for dollars. */
export const readTypedUsd: typeof readTyped = (schema, text, what) => {
  // A shell reads $1.50 as its first argument and then .50.
  if (/^(\.\d+)?$/.test(text))
    throw new Error(
      `${what} came as "${text}", as if the shell had taken a $ sign. Write it like 0.50, or in quotes like '$1.50'.`,
    );
  return readTyped(schema, text, what);
};
