import type { NanoUsd } from '../money.ts';
import type { Failure } from '../openrouter/failure.ts';
import type { Account, Stall } from '../purse/purse.ts';
import { STALLS } from '../purse/stalls.ts';
import type { Step } from '../record/step.ts';
import { changesOf, type TickRecord } from '../record/tick-record.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, utcDay } from '../time.ts';

const RECENT_TICKS = 6;
const FIRST_BACK_OFF_MS = 5 * MINUTE_MS;
const LONGEST_BACK_OFF_MS = 2 * HOUR_MS;
const LONGEST_RETRY_AFTER_MS = 6 * HOUR_MS;

export type Ending =
  | { how: 'finished' | 'refused' | 'ceiling' | 'stopped' | 'halted' }
  /** What it had read, or all that brought it, was revoked. */
  | { how: 'tainted' | 'needless' }
  | { how: 'asleep'; neededNanoUsd: NanoUsd }
  | ({ how: 'stalled' } & Failure);

/** Something other than the model's own doing ended the tick. */
export const isCutShort = ({ how }: Ending): boolean =>
  how !== 'finished' && how !== 'refused' && how !== 'ceiling' && how !== 'needless';

/** The platform's last word on a tick that did not finish by itself. */
export function endingSteps(ending: Ending): Step[] {
  const doubt = (text: string): Step[] => [{ kind: 'DOUBT', by: 'platform', text }];
  switch (ending.how) {
    case 'finished':
      return [];
    case 'refused':
      return doubt('The same refusal came twice, so the tick was ended and the mind rests.');
    case 'ceiling':
      return doubt('The tick reached its ceiling before the mind had finished.');
    case 'stopped':
      return doubt('The mind was stopped during this tick.');
    case 'tainted':
      return doubt('Something that this tick had read was revoked, so it was ended.');
    case 'needless':
      return doubt('What brought this tick has been revoked, so no model was called.');
    case 'halted':
      return doubt('The mind has halted: its model is gone, and only that model can wake it.');
    case 'asleep':
      return doubt('This account cannot cover another call, and sleeps until it has earned more.');
    case 'stalled':
      return doubt(`The mind cannot think just now: ${STALLS[ending.reason]} (${ending.reason}).`);
  }
}

export interface Ended {
  ending: Ending;
  /** What it dealt with. Undefined when it was cut short, so that all of it is still due. */
  seen: Pick<Account, 'notesSeen' | 'newsSeen'> | undefined;
  record: TickRecord;
  now: number;
}

export function accountAfter(account: Account, { ending, seen, record, now }: Ended): Account {
  const changes = changesOf(record);
  const recent = { at: now, costNanoUsd: record.costNanoUsd, changes, calls: record.calls };
  return {
    ...account,
    endedTicks: account.endedTicks + 1,
    openTick: undefined,
    changes: account.changes + changes,
    recentTicks:
      record.calls > 0
        ? [...account.recentTicks, recent].slice(-RECENT_TICKS)
        : account.recentTicks,
    stall: ending.how === 'stalled' ? backOff(account.stall, ending, now) : undefined,
    ...(seen && {
      ...seen,
      justWoke: false,
      lastTickAt: now,
      idleTicks: changes > 0 ? 0 : account.idleTicks + 1,
    }),
    ...(ending.how === 'refused' && {
      idleTicks: account.idleTicks + 1,
      restsUntil: now + Math.min(HOUR_MS * 2 ** account.idleTicks, DAY_MS),
    }),
    ...(ending.how === 'asleep' && { awake: false, neededNanoUsd: ending.neededNanoUsd }),
  };
}

function backOff(
  earlier: Stall | undefined,
  { reason, retryAfterMs = 0 }: Failure,
  now: number,
): Stall {
  const failures = (earlier?.failures ?? 0) + 1;
  const waitMs = Math.max(
    Math.min(FIRST_BACK_OFF_MS * 2 ** (failures - 1), LONGEST_BACK_OFF_MS),
    Math.min(Math.ceil(retryAfterMs), LONGEST_RETRY_AFTER_MS),
  );
  const retryAt = reason === 'day_ceiling' ? (utcDay(now) + 1) * DAY_MS : now + waitMs;
  return { reason, failures, since: earlier?.since ?? now, retryAt };
}
