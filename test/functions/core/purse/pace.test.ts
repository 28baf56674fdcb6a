import { expect, test } from 'vitest';
import { takeLane } from '../../../../functions/core/purse/lane.ts';
import { credited, nextTick, wokenIfFunded } from '../../../../functions/core/purse/pace.ts';
import { emptyPurse, withAccount } from '../../../../functions/core/purse/purse.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../functions/core/time.ts';
import { TERMS } from '../../../support/terms.ts';

const { thinking } = TERMS;
const DOLLAR = 1_000_000_000n;
const awake = (amount) => ({
  ...wokenIfFunded(credited(emptyPurse().research, amount, thinking, 0), 'research', thinking, 0),
  justWoke: false,
});
const next = (research, news = 0) =>
  nextTick({ ...emptyPurse(), research, news }, 'research', thinking);

/** What is left after some days of wakes, with news at every one. */
function leftAfter(days, dust, firstDay = 0) {
  let account = awake(3n * DOLLAR);
  for (let now = firstDay * DAY_MS; now < days * DAY_MS; now += 15 * MINUTE_MS) {
    if (dust) account = credited(account, dust, thinking, now);
    if (next(account, 1).at <= now && account.balanceNanoUsd >= DOLLAR / 50n)
      account = { ...account, balanceNanoUsd: account.balanceNanoUsd - DOLLAR / 50n };
  }
  return Number(account.balanceNanoUsd) / 1e9;
}

test('an account lasts about 30 days, and is used', () => {
  expect([leftAfter(10), leftAfter(20), leftAfter(30)]).toEqual([
    expect.closeTo(2, 1),
    expect.closeTo(1, 1),
    expect.closeTo(0, 1),
  ]);
});

test('unspent budget carries over', () => {
  expect(leftAfter(10, 0n, 9)).toBeCloseTo(2, 1);
});

test('dust at every wake does not hurry it', () => {
  expect(leftAfter(10, 1n)).toBeGreaterThan(2);
});

test('ticks that change nothing space themselves out, up to a day', () => {
  expect(
    [0, 1, 2, 3, 2_000].map((idleTicks) => next({ ...awake(DOLLAR), idleTicks }).at / HOUR_MS),
  ).toEqual([3, 6, 12, 24, 24]);
});

test('after three failures a note waits for the pace, unless they were free', () => {
  const noteDueAt = (change) => {
    const stall = { reason: 'outage', since: 0, failures: 3, retryAt: HOUR_MS };
    const research = { ...awake(DOLLAR), balanceNanoUsd: DOLLAR / 2n, stall, ...change };
    return nextTick({ ...emptyPurse(), research, notes: 1 }, 'research', thinking).at;
  };

  expect(noteDueAt({ recentTicks: [{ at: 0, costNanoUsd: 0n }] })).toBe(HOUR_MS);
  expect(noteDueAt({ recentTicks: [{ at: 0, costNanoUsd: 1n }] })).toBe(15 * DAY_MS);
  expect(noteDueAt({ holds: [{ tick: 3 }] })).toBe(15 * DAY_MS);
});

test('RESEARCH waits for COMMIT, and its lease ends before the next wake can come', () => {
  const openTick = { reason: 'woke', calledAt: 0, calls: 0, spentNanoUsd: 0n };
  const purse = withAccount(emptyPurse(), 'research', {
    ...awake(DOLLAR),
    justWoke: true,
    openTick,
  });
  const take = (from, minute) =>
    takeLane(from, thinking, {
      zone: 'research',
      tick: 1,
      now: minute * MINUTE_MS,
      deadline: (minute + 5) * MINUTE_MS,
    });

  expect(take(withAccount(purse, 'commit', { openTick }), 0)).toBe('busy');
  expect(take(take(purse, 0).purse, 1)).toBe('busy');
  expect(take(purse, 7).lease.until).toBe(10 * MINUTE_MS);
  expect(take(purse, 9)).toBe('stale');
});
