import type { Thinking } from '../mind/terms.ts';
import { most, nanoUsd, type NanoUsd } from '../money.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import { availableIn, partOf } from './purse.ts';
import type { Account, Purse, TickReason, Zone } from './purse.ts';

const EXPLORE_GAP_MS: Record<Zone, number> = { commit: 6 * HOUR_MS, research: 3 * HOUR_MS };
const MOST_UNPACED_FAILURES = 3;
const LONGEST_EXPLORE_GAP_MS = DAY_MS;

/**
 * Pace is a reserve that falls in a straight line to zero over `paceDays`. An account may think
 * while it holds more than the line, so what it does not spend carries over.
 */
function reserveAt({ pace }: Account, { paceDays }: Thinking, now: number): bigint {
  const spanMs = paceDays * DAY_MS;
  const leftMs = Math.min(spanMs, Math.max(0, pace.since + spanMs - now));
  return (pace.reserveNanoUsd * BigInt(leftMs)) / BigInt(spanMs);
}

function paceAllowsAt(account: Account, { paceDays }: Thinking): number {
  const { reserveNanoUsd, since } = account.pace;
  const aheadNanoUsd = reserveNanoUsd - account.balanceNanoUsd;
  if (aheadNanoUsd <= 0n) return since;
  return since + Number((aheadNanoUsd * BigInt(paceDays * DAY_MS)) / reserveNanoUsd);
}

/** Credit raises the line by as much as the balance, so a trickle of dust buys no extra tick. */
export function credited(
  account: Account,
  amount: NanoUsd,
  thinking: Thinking,
  now: number,
): Account {
  return {
    ...account,
    balanceNanoUsd: nanoUsd(account.balanceNanoUsd + amount),
    pace: { reserveNanoUsd: nanoUsd(reserveAt(account, thinking, now) + amount), since: now },
  };
}

export function wakesUpAtNanoUsd(
  account: Pick<Account, 'neededNanoUsd'>,
  zone: Zone,
  thinking: Thinking,
): NanoUsd {
  return nanoUsd(most(partOf(thinking.wakeUpNanoUsd, zone), account.neededNanoUsd));
}

export function wokenIfFunded(
  account: Account,
  zone: Zone,
  thinking: Thinking,
  now: number,
): Account {
  if (account.awake || availableIn(account) < wakesUpAtNanoUsd(account, zone, thinking))
    return account;
  const pace = { reserveNanoUsd: account.balanceNanoUsd, since: now };
  return { ...account, awake: true, justWoke: true, idleTicks: 0, pace };
}

/** Shares credit between the two accounts, and wakes each that it is enough for. */
export function withCredit(purse: Purse, amount: NanoUsd, thinking: Thinking, now: number): Purse {
  const after = (zone: Zone): Account =>
    wokenIfFunded(credited(purse[zone], partOf(amount, zone), thinking, now), zone, thinking, now);
  return { ...purse, commit: after('commit'), research: after('research') };
}

/** Failures that cost nothing, as in an outage, drain nothing. */
function isDrainedByFailures({ stall, recentTicks, holds }: Account): boolean {
  if (!stall || stall.failures < MOST_UNPACED_FAILURES) return false;
  const wasPaid = recentTicks.some(({ at, costNanoUsd }) => at >= stall.since && costNanoUsd > 0n);
  return wasPaid || holds.some(({ errand }) => errand === undefined);
}

export interface NextTick {
  at: number;
  reason: TickReason;
}

/** When and why an account thinks next. It reads nothing of the other account. */
export function nextTick(purse: Purse, zone: Zone, thinking: Thinking): NextTick | undefined {
  const account = purse[zone];
  if (!account.awake) return undefined;
  const retryAt = account.stall?.retryAt ?? 0;
  const pacedAt = Math.max(retryAt, account.restsUntil ?? 0, paceAllowsAt(account, thinking));
  // Waking and notes do not wait for the pace, until ticks that fail could drain the account.
  const urgentAt = isDrainedByFailures(account) ? pacedAt : retryAt;
  if (account.justWoke) return { at: urgentAt, reason: 'woke' };
  if (purse.notes > account.notesSeen) return { at: urgentAt, reason: 'note' };
  if (account.stall) return { at: pacedAt, reason: 'retry' };
  const hasReport =
    zone === 'research' && purse.errands.some(({ reportedAt }) => reportedAt !== undefined);
  if (hasReport) return { at: pacedAt, reason: 'report' };
  if (purse.news > account.newsSeen) return { at: pacedAt, reason: 'income' };
  const gapMs = Math.min(EXPLORE_GAP_MS[zone] * 2 ** account.idleTicks, LONGEST_EXPLORE_GAP_MS);
  return { at: Math.max(pacedAt, account.lastTickAt + gapMs), reason: 'explore' };
}

export function dueTick(
  purse: Purse,
  zone: Zone,
  thinking: Thinking,
  now: number,
): TickReason | undefined {
  const next = nextTick(purse, zone, thinking);
  return next && next.at <= now ? next.reason : undefined;
}
