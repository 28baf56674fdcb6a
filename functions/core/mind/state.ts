import { ZONES, type Account, type Purse, type Stall, type Zone } from '../purse/purse.ts';
import type { Terms, WindDown } from './terms.ts';

export type MindState =
  | { state: 'asleep' | 'awake' }
  | { state: 'paused' | 'halted' | 'wound_down'; since: number }
  | { state: 'stalled'; since: number; reason: Stall['reason'] };

/** A purse has these, and so has its public copy. */
type Signs = Pick<Purse, 'haltedAt'> & Record<Zone, Pick<Account, 'awake' | 'stall'>>;

export function mindState(terms: Terms, purse: Signs, now: number): MindState {
  const windDown = windDownOf(terms, purse);
  if (windDown && windDown.effectiveAt <= now)
    return { state: 'wound_down', since: windDown.effectiveAt };
  if (terms.pausedAt !== undefined) return { state: 'paused', since: terms.pausedAt };
  if (purse.haltedAt !== undefined) return { state: 'halted', since: purse.haltedAt };
  const awake = ZONES.map((zone) => purse[zone]).filter((account) => account.awake);
  const stall = awake.find((account) => account.stall)?.stall;
  if (stall) return { state: 'stalled', since: stall.since, reason: stall.reason };
  return { state: awake.length > 0 ? 'awake' : 'asleep' };
}

/** A stopped mind does not think, and no move of its own begins. */
export function isStopped(terms: Terms, purse: Purse): boolean {
  return terms.pausedAt !== undefined || purse.haltedAt !== undefined;
}

/** A wind-down stands only while the pause or halt during which it was announced goes on. */
export function windDownOf(
  { windDown, pausedAt }: Terms,
  { haltedAt }: Signs,
): WindDown | undefined {
  const stoppedSince = Math.min(pausedAt ?? Infinity, haltedAt ?? Infinity);
  return windDown && stoppedSince <= windDown.announcedAt ? windDown : undefined;
}

export function isWoundDown(terms: Terms, purse: Purse, now: number): boolean {
  return mindState(terms, purse, now).state === 'wound_down';
}

/** A pause stops the platform's signing too. A wind-down outranks it, unless every mind is paused. */
export function maySign(terms: Terms, purse: Purse, now: number): boolean {
  const { state } = mindState(terms, purse, now);
  return state === 'wound_down' ? !terms.isWindDownHeld : state !== 'paused';
}
