import type { Address } from '@solana/kit';
import type { Booking } from '../core/books/booking.ts';
import { isMindsOwn } from '../core/books/intent.ts';
import { errandsDue, hasRoomForCheck } from '../core/errands/send.ts';
import type { Dispatch } from '../core/lambda/jobs.ts';
import { isStopped, isWoundDown } from '../core/mind/state.ts';
import type { Terms } from '../core/mind/terms.ts';
import { nanoUsd } from '../core/money.ts';
import { runningZone } from '../core/purse/lane.ts';
import { dueTick, wokenIfFunded } from '../core/purse/pace.ts';
import { withAccount, ZONES, type Purse } from '../core/purse/purse.ts';
import { holdsToSettle } from '../core/purse/unknown-costs.ts';
import { HOUR_MS, MINUTE_MS } from '../core/time.ts';

const PROBE_GAP_MS = HOUR_MS;
const LONGEST_CLAIM_MS = MINUTE_MS;

export interface Situation {
  mint: Address;
  terms: Terms;
  booking: Booking;
  needsSettle: boolean;
  /** The purse as it will be, when settle is about to claim. Ticks are called on it, and wait for the claim. */
  afterClaim: Purse | undefined;
  now: number;
}

/** What is due: new work, and whatever was sent before and has not ended. */
export function agenda({ mint, terms, booking, needsSettle, afterClaim, now }: Situation): {
  purse: Purse;
  dispatches: Dispatch[];
} {
  const dispatches: Dispatch[] = needsSettle
    ? [{ queue: 'settle', job: { job: 'settle', mint } }]
    : [];
  let { purse } = booking;
  if (afterClaim) purse = { ...purse, claimingUntil: now + LONGEST_CLAIM_MS };

  for (const zone of isStopped(terms, purse) ? [] : ZONES) {
    // COMMIT decides on settled books, so it waits until its last moves have ended.
    if (
      runningZone(purse, now) === zone ||
      (zone === 'commit' && booking.books.intents.some(isMindsOwn))
    )
      continue;
    purse = withAccount(purse, zone, wokenIfFunded(purse[zone], zone, terms.thinking, now));
    const { openTick, endedTicks } = purse[zone];
    const reason =
      dueTick(purse, zone, terms.thinking, now) ??
      (afterClaim && dueTick(afterClaim, zone, terms.thinking, now));
    const due = openTick ?? (reason && { reason, calls: 0, spentNanoUsd: nanoUsd(0n) });
    if (!due) continue;
    purse = withAccount(purse, zone, { openTick: { ...due, calledAt: now } });
    dispatches.push({ queue: zone, job: { job: 'tick', mint, tick: endedTicks + 1 } });
  }

  if (!isStopped(terms, purse)) dispatches.push(...errandsDue(mint, purse, now));

  const zones = ZONES.filter((zone) => holdsToSettle(purse, zone, now).length > 0);
  const probe =
    purse.haltedAt !== undefined &&
    now - (purse.probedAt ?? 0) >= PROBE_GAP_MS &&
    !isWoundDown(terms, purse, now);
  const mayCheck = purse.research.awake && !isStopped(terms, purse) && hasRoomForCheck(purse);
  const beliefs = mayCheck && (purse.beliefDueAt ?? Infinity) <= now;
  // Upkeep also publishes what the site needs of a mind that has never been on it.
  if (probe || beliefs || zones.length > 0 || purse.brainstem === undefined)
    dispatches.push({ queue: 'research', job: { job: 'upkeep', mint, zones, probe, beliefs } });
  return { purse, dispatches };
}
