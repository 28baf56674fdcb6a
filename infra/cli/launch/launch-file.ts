import { isAddress, type Address } from '@solana/kit';
import * as z from 'zod';
import { trustedSchema } from '../../../functions/core/memory/trusted.ts';
import type { Terms } from '../../../functions/core/mind/terms.ts';
import { formatPercent, formatUsd, nanoUsd } from '../../../functions/core/money.ts';
import { DAY_MS, MINUTE_MS } from '../../../functions/core/time.ts';
import type { Ceilings } from '../../stack/outputs.ts';
import {
  typedCount,
  typedDuration,
  typedPercent,
  typedSol,
  typedUsd,
} from '../input/quantities.ts';
import { readSettingsFile } from '../input/settings-file.ts';

/** pump.fun's limits. */
const MOST_NAME_BYTES = 32;
const MOST_SYMBOL_BYTES = 13;
const MOST_PERSONA_BYTES = 8_000;
const MOST_PAYEES = 25;

const words = (mostBytes: number): z.ZodString =>
  z
    .string()
    .trim()
    .normalize()
    .min(1, 'is empty')
    .refine((text) => Buffer.byteLength(text) <= mostBytes, `is over ${mostBytes} bytes`);
const label = (mostBytes: number): z.ZodString =>
  words(mostBytes).regex(/^[^\p{Cc}]*$/u, 'must be one line of plain text');

export const typedAddress = z
  .string()
  .trim()
  .refine(isAddress, 'is not a Solana address')
  .transform((text) => text as Address);

const payees = z
  .record(z.string(), typedAddress)
  .transform((byName) => Object.entries(byName).map(([name, address]) => ({ name, address })))
  .pipe(
    z
      .array(z.object({ name: label(40).pipe(trustedSchema), address: z.custom<Address>() }))
      .max(MOST_PAYEES, `has more than ${MOST_PAYEES} names`),
  )
  .refine(
    (all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length,
    'has a name twice',
  );

function launchFileSchema(ceilings: Ceilings) {
  const over = (shown: string | number): string => `is over this stack's ceiling of ${shown}`;
  // A default never exceeds its ceiling.
  const percent = (usual: number, ceiling: number) =>
    typedPercent
      .refine((bps) => bps <= ceiling * 100, over(formatPercent(Math.round(ceiling * 100))))
      .prefault(`${Math.min(usual, ceiling)}%`);
  const count = (usual: number, least: number, ceiling: number) =>
    typedCount
      .pipe(z.number().min(least, `must be at least ${least}`).max(ceiling, over(ceiling)))
      .prefault(String(Math.min(usual, ceiling)));
  const dollars = (usual: number, ceiling: number) => {
    const most = nanoUsd(BigInt(Math.round(ceiling * 1e9)));
    return typedUsd
      .refine((amount) => amount > 0n, 'must be more than $0')
      .refine((amount) => amount <= most, over(`$${formatUsd(most)}`))
      .prefault(String(Math.min(usual, ceiling)));
  };
  const whole = (unitMs: number, least: number, most: number, unit: string) =>
    typedDuration
      .transform((durationMs) => durationMs / unitMs)
      .refine(
        (units) => Number.isInteger(units) && units >= least && units <= most,
        `must be ${least} to ${most} whole ${unit}`,
      );

  return z.object({
    name: label(MOST_NAME_BYTES),
    symbol: z
      .string()
      .trim()
      .overwrite((text) => text.replace(/^\$/, ''))
      .pipe(label(MOST_SYMBOL_BYTES).regex(/^\S*$/, 'cannot have a space')),
    model: label(200).toLowerCase(),
    persona: words(MOST_PERSONA_BYTES).pipe(trustedSchema),
    mint: typedAddress.optional(),
    payees: payees.default([]),
    thinking: z
      .object({
        wakeEvery: whole(MINUTE_MS, 5, 1_440, 'minutes').prefault('15m'),
        purseShare: percent(30, ceilings.purseSharePercent),
        wakeUpAt: dollars(1, 1_000),
        pace: whole(DAY_MS, 1, 365, 'days').prefault('30d'),
        tickCalls: count(8, 1, ceilings.tickCalls),
        tickCeiling: dollars(0.25, ceilings.tickUsd),
        dayCeiling: dollars(5, ceilings.dayUsd),
      })
      .prefault({}),
    limits: z
      .object({
        move: percent(10, ceilings.movePercent),
        day: percent(25, ceilings.dayPercent),
        payWeek: percent(5, ceilings.payWeekPercent),
        movesPerTick: count(3, 0, ceilings.movesPerTick),
        reserve: typedSol
          .refine((amount) => amount >= 2_000_000n, 'must be at least 0.002 SOL, for rent and fees')
          .prefault('0.02'),
      })
      .prefault({}),
  });
}

export type LaunchFile = z.infer<ReturnType<typeof launchFileSchema>>;

export function readLaunchFile(path: string, ceilings: Ceilings): Promise<LaunchFile> {
  return readSettingsFile(path, launchFileSchema(ceilings));
}

export function termsOf({ thinking, limits, payees: listed }: LaunchFile): Terms {
  return {
    thinking: {
      wakeEveryMinutes: thinking.wakeEvery,
      purseShareBps: thinking.purseShare,
      wakeUpNanoUsd: thinking.wakeUpAt,
      paceDays: thinking.pace,
      tickCalls: thinking.tickCalls,
      tickNanoUsd: thinking.tickCeiling,
      dayNanoUsd: thinking.dayCeiling,
    },
    limits: {
      moveBps: limits.move,
      dayBps: limits.day,
      payWeekBps: limits.payWeek,
      movesPerTick: limits.movesPerTick,
      reserveLamports: limits.reserve,
      payees: listed,
    },
  };
}
