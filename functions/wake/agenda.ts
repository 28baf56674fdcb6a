import type { Address } from '@solana/kit';
import type { Treasury } from '../core/books/treasury.ts';
import type { Dispatch } from '../core/lambda/jobs.ts';
import { isStopped } from '../core/mind/state.ts';
import type { Terms } from '../core/mind/terms.ts';
import { nanoUsd } from '../core/money.ts';
import { runningZone } from '../core/purse/lane.ts';
import { nextTick, wokenIfFunded } from '../core/purse/pace.ts';
import { withAccount, ZONES, type Purse } from '../core/purse/purse.ts';
import { holdsToSettle } from '../core/purse/unknown-costs.ts';
import { HOUR_MS } from '../core/time.ts';

const PROBE_GAP_MS = HOUR_MS;

export interface Agenda {
  purse: Purse;
  dispatches: Dispatch[];
}

/** What is due: new work, and whatever was sent before and has not ended. */
export function agenda(
  mint: Address,
  terms: Terms,
  before: Purse,
  books: Treasury,
  now: number,
): Agenda {
  const dispatches: Dispatch[] = [];
  const hasIntents = books.intents.length > 0;
  if (hasIntents) dispatches.push({ queue: 'settle', job: { job: 'settle', mint } });

  let purse = before;
  for (const zone of isStopped(terms, before) ? [] : ZONES) {
    // COMMIT decides on settled books, so it waits until its last moves have ended.
    if (runningZone(purse, now) === zone || (zone === 'commit' && hasIntents)) continue;
    purse = withAccount(purse, zone, wokenIfFunded(purse[zone], zone, terms.thinking, now));
    const { openTick, endedTicks } = purse[zone];
    const next = nextTick(purse, zone, terms.thinking);
    const due =
      openTick ??
      (next && next.at <= now && { reason: next.reason, calls: 0, spentNanoUsd: nanoUsd(0n) });
    if (!due) continue;
    purse = withAccount(purse, zone, { openTick: { ...due, calledAt: now } });
    dispatches.push({ queue: zone, job: { job: 'tick', mint, tick: endedTicks + 1 } });
  }

  const zones = ZONES.filter((zone) => holdsToSettle(purse, zone, now).length > 0);
  const probe = purse.haltedAt !== undefined && now - (purse.probedAt ?? 0) >= PROBE_GAP_MS;
  if (probe || zones.length > 0)
    dispatches.push({ queue: 'research', job: { job: 'upkeep', mint, zones, probe } });
  return { purse, dispatches };
}
