import { wakeWindowMinutes, type Thinking } from '../mind/terms.ts';
import { MINUTE_MS, SECOND_MS } from '../time.ts';
import { dueTick } from './pace.ts';
import { withAccount, type OpenTick, type Purse, type Zone } from './purse.ts';

const SHORTEST_LEASE_MS = 90 * SECOND_MS;

/** The right to run one tick. */
export interface Lease {
  zone: Zone;
  tick: number;
  fence: number;
  until: number;
}

export class LeaseLostError extends Error {
  constructor({ zone, tick }: Lease) {
    super(`A later tick took the lane from ${zone} tick ${tick}.`);
  }
}

export function runningZone({ lease }: Purse, now: number): Zone | undefined {
  return lease && lease.until > now ? lease.zone : undefined;
}

export interface LaneRequest {
  zone: Zone;
  tick: number;
  now: number;
  deadline: number;
}

/**
 * `stale`: that tick has ended, or it is too late to start it. `busy`: ask again.
 * No lease: it was called on fees whose claim then failed, and is called off.
 * COMMIT never waits for RESEARCH, or outside text could decide when it runs: it takes the lane,
 * and the fence stops RESEARCH's next write.
 */
export function takeLane(
  purse: Purse,
  thinking: Thinking,
  { zone, tick, now, deadline }: LaneRequest,
):
  | { purse: Purse; lease: Lease; openTick: OpenTick }
  | { purse: Purse; lease?: undefined }
  | 'stale'
  | 'busy' {
  const { openTick, endedTicks } = purse[zone];
  if (!openTick || tick !== endedTicks + 1) return 'stale';
  const running = runningZone(purse, now);
  if (running === zone || (zone === 'research' && (running || purse.commit.openTick)))
    return 'busy';
  if ((purse.claimingUntil ?? 0) > now) return 'busy';
  if (openTick.calls === 0 && !dueTick(purse, zone, thinking, now))
    return { purse: withAccount(purse, zone, { openTick: undefined }) };

  const gapMinutes = thinking.wakeEveryMinutes - wakeWindowMinutes(thinking);
  const nextWakeAt = openTick.calledAt + gapMinutes * MINUTE_MS;
  const until = zone === 'research' ? Math.min(deadline, nextWakeAt) : deadline;
  if (until - now < SHORTEST_LEASE_MS) return 'stale';

  const fence = purse.fence + 1;
  return {
    purse: { ...purse, fence, lease: { zone, until } },
    lease: { zone, tick, fence, until },
    openTick,
  };
}

export function holdsLane(purse: Purse, lease: Lease): boolean {
  return purse.fence === lease.fence && purse.lease !== undefined;
}

export function assertLane(purse: Purse, lease: Lease): void {
  if (!holdsLane(purse, lease)) throw new LeaseLostError(lease);
}
