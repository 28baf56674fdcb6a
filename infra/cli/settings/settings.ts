import { isAddress, type Address } from '@solana/kit';
import * as z from 'zod';
import { trustedSchema } from '../../../functions/core/memory/trusted.ts';
import {
  ACTIONS,
  type Action,
  type Limits,
  type Thinking,
} from '../../../functions/core/mind/terms.ts';
import { formatPercent, formatSol, formatUsd } from '../../../functions/core/money.ts';
import { DAY_MS, MINUTE_MS } from '../../../functions/core/time.ts';
import type { Ceilings } from '../../stack/outputs.ts';
import {
  typedCount,
  typedDuration,
  typedPercent,
  typedSol,
  typedUsd,
} from '../input/quantities.ts';

export const MOST_PAYEES = 25;

type Amount = number | bigint;

/** How one kind of number is typed, bounded by the stack, and shown. */
interface Kind {
  /** With its default, which never exceeds the stack's ceiling. */
  schema(ceilings: Ceilings): z.ZodType<Amount, string | undefined>;
  show(value: Amount): string;
}

export type Setting = Kind & {
  /** Which way a change gives the mind more room, and so has to wait. Left out, it is fixed at launch. */
  looser?: 'higher' | 'lower';
} & (
    | { section: 'thinking'; field: keyof Thinking }
    | { section: 'limits'; field: Exclude<keyof Limits, 'actions' | 'payees'> }
  );

function capped(
  typed: z.ZodType<Amount, string>,
  show: Kind['show'],
  unit: string,
  usual: number,
  ceiling: keyof Ceilings,
): Kind {
  return {
    show,
    schema(ceilings) {
      const most = typed.parse(`${ceilings[ceiling]}${unit}`);
      return typed
        .refine((value) => value <= most, `is over this stack's ceiling of ${show(most)}`)
        .prefault(`${Math.min(usual, ceilings[ceiling])}${unit}`);
    },
  };
}

const someUsd = typedUsd.refine((amount) => amount > 0n, 'must be more than $0');
export const showUsd = (value: Amount): string => `$${formatUsd(BigInt(value))}`;
const percent = (usual: number, ceiling: keyof Ceilings): Kind =>
  capped(typedPercent, (bps) => formatPercent(Number(bps)), '%', usual, ceiling);
const dollars = (usual: number, ceiling: keyof Ceilings): Kind =>
  capped(someUsd, showUsd, '', usual, ceiling);
const count = (usual: number, least: number, ceiling: keyof Ceilings): Kind =>
  capped(
    typedCount.refine((value) => value >= least, `must be at least ${least}`),
    String,
    '',
    usual,
    ceiling,
  );

function span(usual: string, least: number, most: number, unit: 'minutes' | 'days'): Kind {
  const schema = typedDuration
    .transform((durationMs) => durationMs / (unit === 'days' ? DAY_MS : MINUTE_MS))
    .refine(
      (units) => Number.isInteger(units) && units >= least && units <= most,
      `must be ${least} to ${most} whole ${unit}`,
    );
  return { schema: () => schema.prefault(usual), show: (units) => `${units}${unit.charAt(0)}` };
}

const reserve: Kind = {
  schema: () =>
    typedSol
      .refine((amount) => amount >= 2_000_000n, 'must be at least 0.002 SOL, for rent and fees')
      .prefault('0.02'),
  show: (value) => `${formatSol(BigInt(value))} SOL`,
};

/** Every number that a keeper can set, by the name that the launch file and `minds limits` give it. */
export const SETTINGS: Record<string, Setting> = {
  wakeEvery: {
    section: 'thinking',
    field: 'wakeEveryMinutes',
    ...span('15m', 5, 1_440, 'minutes'),
  },
  purseShare: {
    section: 'thinking',
    field: 'purseShareBps',
    looser: 'higher',
    ...percent(30, 'purseSharePercent'),
  },
  wakeUpAt: {
    section: 'thinking',
    field: 'wakeUpNanoUsd',
    looser: 'lower',
    schema: () => someUsd.prefault('1'),
    show: showUsd,
  },
  pace: { section: 'thinking', field: 'paceDays', looser: 'lower', ...span('30d', 1, 365, 'days') },
  tickCalls: {
    section: 'thinking',
    field: 'tickCalls',
    looser: 'higher',
    ...count(8, 1, 'tickCalls'),
  },
  tickCeiling: {
    section: 'thinking',
    field: 'tickNanoUsd',
    looser: 'higher',
    ...dollars(0.25, 'tickUsd'),
  },
  dayCeiling: {
    section: 'thinking',
    field: 'dayNanoUsd',
    looser: 'higher',
    ...dollars(5, 'dayUsd'),
  },
  move: { section: 'limits', field: 'moveBps', looser: 'higher', ...percent(10, 'movePercent') },
  day: { section: 'limits', field: 'dayBps', looser: 'higher', ...percent(25, 'dayPercent') },
  payWeek: {
    section: 'limits',
    field: 'payWeekBps',
    looser: 'higher',
    ...percent(5, 'payWeekPercent'),
  },
  movesPerTick: {
    section: 'limits',
    field: 'movesPerTick',
    looser: 'higher',
    ...count(3, 0, 'movesPerTick'),
  },
  slippage: {
    section: 'limits',
    field: 'slippageBps',
    looser: 'higher',
    ...percent(3, 'slippagePercent'),
  },
  cooldown: {
    section: 'limits',
    field: 'cooldownMinutes',
    looser: 'lower',
    ...span('1h', 1, 10_080, 'minutes'),
  },
  reserve: { section: 'limits', field: 'reserveLamports', looser: 'lower', ...reserve },
};

export const words = (mostBytes: number): z.ZodString =>
  z
    .string()
    .trim()
    .normalize()
    .min(1, 'is empty')
    .refine((text) => Buffer.byteLength(text) <= mostBytes, `is over ${mostBytes} bytes`);
export const label = (mostBytes: number): z.ZodString =>
  words(mostBytes)
    .regex(/^[^\p{Cc}]*$/u, 'must be one line of plain text')
    .regex(
      /^(?![“„‘].*[”“’]$)/,
      'is in curly quotes, which would be kept. Use straight ones, or none',
    )
    .overwrite((text) => text.replace(/\s+/g, ' '));

export const typedAddress = z
  .string()
  .trim()
  .refine(isAddress, 'is not a Solana address')
  .transform((text) => text as Address);
export const typedPayeeName = label(40).pipe(trustedSchema);
export const typedAction: z.ZodType<Action, string> = z
  .string()
  .transform((text) => text.trim().toLowerCase().replace(/[ -]/g, '_'))
  .pipe(z.enum(ACTIONS, `must be one of ${ACTIONS.join(', ')}`));
