import { formatSol, formatUsd } from '../../core/money.ts';
import { latestFigures, publishedDays } from '../../core/record/figures.ts';
import { publishedVitals } from '../../core/record/vitals.ts';
import { DAY_MS, isoDate, utcDay } from '../../core/time.ts';
import type { Day } from '../api/schemas.ts';
import type { OpenMind } from './reader.ts';

const DAYS_SHOWN = 30;

/** Oldest first, from the day before the launch at the earliest. The read does not grow with age. */
export async function readDays({ store, record, reader }: OpenMind): Promise<Day[]> {
  const [history, vitals, present] = await Promise.all([
    publishedDays(store, DAYS_SHOWN + 1),
    publishedVitals(store, DAYS_SHOWN + 1),
    latestFigures(store),
  ]);
  const figures = present ? [...history, { ...present, at: reader.now }] : history;
  const [launchDay, today] = [utcDay(record.launchedAt), utcDay(reader.now)];
  const firstDay = Math.max(launchDay - 1, today - DAYS_SHOWN);

  return Array.from({ length: today - firstDay + 1 }, (_, index) => {
    const day = firstDay + index;
    const money = figures.findLast(({ at }) => utcDay(at) <= day);
    const purse = vitals.findLast(({ at }) => utcDay(at) <= day);
    // Between the launch and the first record, it is unknown and not zero.
    const unrecorded = day < launchDay ? '0' : null;
    const unearned = present ? unrecorded : '0';
    return {
      date: isoDate(day * DAY_MS),
      treasurySol: money ? formatSol(money.treasuryLamports) : unearned,
      incomeSol: money ? formatSol(money.incomeLamports) : unearned,
      spentUsd: purse
        ? formatUsd(purse.commit.spentNanoUsd + purse.research.spentNanoUsd)
        : unrecorded,
    };
  });
}
