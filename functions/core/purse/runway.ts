import { sum } from '../money.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import { availableIn, type Account } from './purse.ts';

const LONGEST_RUNWAY_DAYS = 365;

/** Days that an account lasts at the rate of its last ticks, up to a year. Undefined until it has spent anything. */
export function runwayDays(account: Account, now: number): number | undefined {
  const { recentTicks } = account;
  const spent = sum(recentTicks.map(({ costNanoUsd }) => costNanoUsd));
  if (spent === 0n) return undefined;
  // In whole hours, so that a request does not depend on how long a queue took. A burst counts as a day's work.
  const spanMs = Math.max(
    DAY_MS,
    Math.floor((now - (recentTicks[0]?.at ?? now)) / HOUR_MS) * HOUR_MS,
  );
  return Math.min(
    LONGEST_RUNWAY_DAYS,
    Number((availableIn(account) * BigInt(spanMs)) / (spent * BigInt(DAY_MS))),
  );
}
