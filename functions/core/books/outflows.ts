import { lamports, sum, type Lamports } from '../money.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import type { Outflow } from './treasury.ts';

export const WEEK_MS = 7 * DAY_MS;

export function spentWithin(outflows: readonly Outflow[], windowMs: number, now: number): Lamports {
  const inWindow = outflows.filter(({ at }) => at > now - windowMs);
  return lamports(sum(inWindow.map(({ amountLamports }) => amountLamports)));
}

/** One hour's moves share a row, dated by the last of them, so the list is bounded and errs safe. */
export function withOutflow(
  outflows: readonly Outflow[],
  amount: Lamports,
  now: number,
): Outflow[] {
  const isThisHour = ({ at }: Outflow): boolean =>
    Math.floor(at / HOUR_MS) === Math.floor(now / HOUR_MS);
  const thisHour = sum(outflows.filter(isThisHour).map(({ amountLamports }) => amountLamports));
  const earlier = outflows.filter((outflow) => outflow.at > now - WEEK_MS && !isThisHour(outflow));
  return [...earlier, { at: now, amountLamports: lamports(thisHour + amount) }];
}
