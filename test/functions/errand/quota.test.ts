import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../functions/core/time.ts';
import { newDay, takeRequest } from '../../../functions/errand/models/quota.ts';

/** Errands finished by each mind, when all want a five-step errand at every wake and the first always asks first. */
function finished(minds, limit, days, untilHour = 24) {
  const counts = Array(minds).fill(0);
  let quota;
  for (let day = 0; day < days; day++) {
    quota = newDay(quota, { limit, used: 0 }, day * DAY_MS);
    for (
      let wake = day * DAY_MS;
      wake < day * DAY_MS + untilHour * HOUR_MS;
      wake += 15 * MINUTE_MS
    ) {
      for (let mind = 0, now = wake; mind < minds; mind++) {
        for (let step = 0, isWaiting = false; step < 5 && !isWaiting; step++, now += 3_001) {
          const taken = takeRequest(quota, `mind${mind}`, step > 0, now);
          [quota, isWaiting] = [taken.quota, taken.waitsUntil];
          if (step === 4 && !isWaiting) counts[mind]++;
        }
      }
    }
    expect(quota.used).toBeLessThanOrEqual(limit);
  }
  return counts;
}

test('a lone mind leaves room for a newcomer, and may use the rest in the evening', () => {
  expect([finished(1, 100, 1, 20), finished(1, 100, 1)]).toEqual([[10], [20]]);
});

test('minds get near equal shares, whoever asks first', () => {
  const counts = finished(10, 1_000, 4);
  expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(4);
});

test('with too little for all, minds take turns by the day', () => {
  expect(Math.min(...finished(20, 50, 2))).toBe(1);
});

test('no more than twenty requests go out in a minute', () => {
  let quota = newDay(undefined, { limit: 1_000, used: 0 }, 0);
  for (let request = 0; request < 20; request++)
    ({ quota } = takeRequest(quota, 'mind', true, 1_000 + request));
  expect(takeRequest(quota, 'other', true, 2_000).waitsUntil).toBe(61_000);
});

test('a mind that waits changes the shared item once a day, and not at each try', () => {
  const spent = newDay(undefined, { limit: 50, used: 50 }, 0);
  const { quota } = takeRequest(spent, 'mind', false, 0);
  expect(quota.today).toEqual({ mind: 0 });
  expect(takeRequest(quota, 'mind', false, HOUR_MS).quota).toBe(quota);
});
