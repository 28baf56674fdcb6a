import { ZONES, type Purse, type Stall } from '../purse/purse.ts';
import type { Terms } from './terms.ts';

export type MindState =
  | { state: 'asleep' | 'awake' }
  | { state: 'paused' | 'halted'; since: number }
  | { state: 'stalled'; since: number; reason: Stall['reason'] };

export function mindState(terms: Terms, purse: Purse): MindState {
  if (terms.pausedAt !== undefined) return { state: 'paused', since: terms.pausedAt };
  if (purse.haltedAt !== undefined) return { state: 'halted', since: purse.haltedAt };
  const awake = ZONES.map((zone) => purse[zone]).filter((account) => account.awake);
  const stall = awake.find((account) => account.stall)?.stall;
  if (stall) return { state: 'stalled', since: stall.since, reason: stall.reason };
  return { state: awake.length > 0 ? 'awake' : 'asleep' };
}

/** A stopped mind neither thinks nor signs. */
export function isStopped(terms: Terms, purse: Purse): boolean {
  return terms.pausedAt !== undefined || purse.haltedAt !== undefined;
}
