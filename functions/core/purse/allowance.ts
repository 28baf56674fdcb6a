import type { Thinking } from '../mind/terms.ts';
import { least, most, nanoUsd, type NanoUsd } from '../money.ts';
import { utcDay } from '../time.ts';
import { availableIn, heldIn, partOf, type Account, type Zone } from './purse.ts';

/** Keeps the purse item small through a long run of calls with unknown costs. */
const MOST_HOLDS = 24;

export type Shortage = 'funds' | 'costs_unknown' | 'day_ceiling' | 'tick_ceiling';
export type Allowance = { mostNanoUsd: NanoUsd } | { shortage: Shortage };

export function spentToday({ today }: Account, now: number): NanoUsd {
  return today.day === utcDay(now) ? today.spentNanoUsd : nanoUsd(0n);
}

/** How much the open tick may hold for one more call, or what keeps it from the least it needs. */
export function allowance(
  account: Account,
  zone: Zone,
  thinking: Thinking,
  neededNanoUsd: NanoUsd,
  now: number,
): Allowance {
  const tickHolds = account.holds.filter((hold) => hold.tick > account.endedTicks);
  const tickLeft =
    thinking.tickNanoUsd - (account.openTick?.spentNanoUsd ?? 0n) - heldIn(tickHolds);
  return allowanceWithin(tickLeft, account, zone, thinking, neededNanoUsd, now);
}

/** The same, within what is left of any one piece of work's ceiling. */
export function allowanceWithin(
  ceilingLeft: bigint,
  account: Account,
  zone: Zone,
  thinking: Thinking,
  neededNanoUsd: NanoUsd,
  now: number,
): Allowance {
  const dayLeft = partOf(thinking.dayNanoUsd, zone) - spentToday(account, now);
  const unheld = least(availableIn(account), most(0n, dayLeft - heldIn(account.holds)));

  if (ceilingLeft < neededNanoUsd) return { shortage: 'tick_ceiling' };
  if (account.balanceNanoUsd < neededNanoUsd) return { shortage: 'funds' };
  if (dayLeft < neededNanoUsd) return { shortage: 'day_ceiling' };
  if (unheld < neededNanoUsd || account.holds.length >= MOST_HOLDS)
    return { shortage: 'costs_unknown' };
  return { mostNanoUsd: nanoUsd(least(ceilingLeft, unheld)) };
}
