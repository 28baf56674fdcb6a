import type { Move } from '../books/intent.ts';
import { spentWithin, WEEK_MS } from '../books/outflows.ts';
import type { Treasury } from '../books/treasury.ts';
import { MOVE_FEE_LAMPORTS } from '../chain/fees.ts';
import type { Limits } from '../mind/terms.ts';
import { lamports, least, most, shareOf, sum, type Lamports } from '../money.ts';
import { DAY_MS } from '../time.ts';

/** All that policy knows. */
export interface Standing {
  stopped: boolean;
  limits: Limits;
  books: Treasury;
  /** Approved moves that come before this one and have not ended. They count as spent. */
  ahead: readonly Move[];
  now: number;
}

export type Cap = 'insufficient_funds' | 'reserve' | 'move_cap' | 'daily_cap' | 'weekly_pay_cap';

/** The largest amount that each cap still allows. */
export function headroom({ limits, books, ahead, now }: Standing): Record<Cap, bigint> {
  const aheadLamports = sum(ahead.map((move) => move.amountLamports));
  const free = books.treasuryLamports - aheadLamports - MOVE_FEE_LAMPORTS * BigInt(ahead.length);
  // A rolling cap is a share of what the treasury would hold had the window seen no move.
  const leftWithin = (windowMs: number, bps: number): bigint => {
    const spent = spentWithin(books.outflows, windowMs, now) + aheadLamports;
    return shareOf(free + spent, bps) - spent;
  };
  return {
    insufficient_funds: free - MOVE_FEE_LAMPORTS,
    reserve: free - MOVE_FEE_LAMPORTS - limits.reserveLamports,
    move_cap: shareOf(free, limits.moveBps),
    daily_cap: leftWithin(DAY_MS, limits.dayBps),
    weekly_pay_cap: leftWithin(WEEK_MS, limits.payWeekBps),
  };
}

export function largestPayment(standing: Standing): Lamports {
  return lamports(most(0n, least(...Object.values(headroom(standing)))));
}
