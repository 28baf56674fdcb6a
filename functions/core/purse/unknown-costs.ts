import { DAY_MS } from '../time.ts';
import { runningZone } from './lane.ts';
import type { Hold, Purse, Zone } from './purse.ts';

/** After this long, a cost that is still unknown is charged at its whole hold. */
export const isOverdue = (hold: Hold, now: number): boolean => now - hold.at >= DAY_MS;

/** Holds that no running tick will charge, and that upkeep can do something about. */
export function holdsToSettle(purse: Purse, zone: Zone, now: number): Hold[] {
  const { holds, endedTicks } = purse[zone];
  const isRunning = runningZone(purse, now) === zone;
  return holds.filter(
    (hold) => !(isRunning && hold.tick > endedTicks) && (hold.generationId || isOverdue(hold, now)),
  );
}
