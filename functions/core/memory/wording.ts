import { formatDecimal } from '../../../catalog/decimal.ts';
import { formatPercent, formatSol, formatUsd } from '../money.ts';
import { DAY_MS, HOUR_MS, isoDate } from '../time.ts';
import { trusted, type Trusted } from './trusted.ts';

export const sol = (amount: bigint): Trusted => `${formatSol(amount)} SOL` as Trusted;
export const tokens = (amount: bigint, decimals: number): Trusted =>
  `${formatDecimal(amount, decimals)} tokens` as Trusted;
export const usd = (amount: bigint): Trusted => `$${formatUsd(amount)}` as Trusted;
export const percent = (bps: number): Trusted => formatPercent(bps) as Trusted;
export const date = (at: number): Trusted => isoDate(at) as Trusted;

/** Coarse, so that a request does not depend on how long a queue took. */
export function ago(at: number, now: number): Trusted {
  const elapsedMs = now - at;
  if (elapsedMs < HOUR_MS) return trusted`under an hour ago`;
  if (elapsedMs < 2 * DAY_MS) return trusted`${Math.floor(elapsedMs / HOUR_MS)}h ago`;
  return trusted`${Math.floor(elapsedMs / DAY_MS)} days ago`;
}
