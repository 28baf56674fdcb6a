import { DAY_MS } from '../time.ts';
import { runningZone } from './lane.ts';
import type { Hold, Purse, Zone } from './purse.ts';

/** After this long, a cost that is still unknown is charged at its whole hold. */
export const isOverdue = (hold: Hold, now: number): boolean => now - hold.at >= DAY_MS;

/** Holds that no running tick or errand will charge, and that upkeep can do something about. */
export function holdsToSettle(purse: Purse, zone: Zone, now: number): Hold[] {
  const { holds, endedTicks } = purse[zone];
  const isRunning = runningZone(purse, now) === zone;
  const isInUse = (hold: Hold): boolean =>
    (isRunning && hold.tick > endedTicks) ||
    purse.errands.some(({ number, leaseUntil = 0 }) => number === hold.errand && leaseUntil > now);
  return holds.filter((hold) => !isInUse(hold) && (hold.generationId || isOverdue(hold, now)));
}
