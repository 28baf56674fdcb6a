import { creditFor, creditRoom, lamportsWithin } from '../books/credit.ts';
import type { Move } from '../books/intent.ts';
import { outflowOf, totalOf, WEEK_MS } from '../books/outflows.ts';
import type { Outflow, Treasury } from '../books/treasury.ts';
import { mostCosts } from '../chain/fees.ts';
import type { Action, Settings } from '../mind/terms.ts';
import { least, most, shareOf, sum } from '../money.ts';
import { DAY_MS } from '../time.ts';

/** All that policy knows. */
export interface Standing extends Settings {
  stopped: boolean;
  books: Treasury;
  /** Approved moves that come before this one and have not ended. They count as spent. */
  ahead: readonly Move[];
  now: number;
}

export type Cap =
  | 'insufficient_funds'
  | 'reserve'
  | 'move_cap'
  | 'daily_cap'
  | 'weekly_pay_cap'
  | 'purse_cap'
  | 'price_impact';

/** The largest amount that each cap on an action still allows. `amount` only sizes its fees. */
export function headroom(
  action: Action,
  amount: bigint,
  standing: Standing,
): Partial<Record<Cap, bigint>> {
  const { limits, books, ahead, now } = standing;
  const aheadFlows = ahead.map((move) => outflowOf(move, now));
  const held = totalOf(aheadFlows, now);
  const freeLamports = books.treasuryLamports - held.lamports - sum(ahead.map(mostCosts));
  const afterCosts = freeLamports - mostCosts({ action, amount });
  const spent = (windowMs: number): Outflow =>
    totalOf([...books.outflows.filter(({ at }) => at > now - windowMs), ...aheadFlows], now);
  // A rolling cap is a share of what the treasury would hold had the window seen no such move.
  const rolling = (free: bigint, used: bigint, bps: number): bigint =>
    shareOf(free + used, bps) - used;

  if (action === 'burn') {
    const freeTokens = books.tokens - held.tokens;
    return {
      insufficient_funds: afterCosts < 0n ? 0n : freeTokens,
      reserve: afterCosts < limits.reserveLamports ? 0n : undefined,
      move_cap: shareOf(freeTokens, limits.moveBps),
      daily_cap: rolling(freeTokens, spent(DAY_MS).tokens, limits.dayBps),
    };
  }
  return {
    insufficient_funds: afterCosts,
    reserve: afterCosts - limits.reserveLamports,
    move_cap: shareOf(freeLamports, limits.moveBps),
    daily_cap: rolling(freeLamports, spent(DAY_MS).lamports, limits.dayBps),
    ...(action === 'pay' && {
      weekly_pay_cap: rolling(freeLamports, spent(WEEK_MS).payLamports, limits.payWeekBps),
    }),
    ...(action === 'fund_thinking' && { purse_cap: purseRoom(standing) }),
    // On a constant product, a buy pays over the spot price by its share of the reserve.
    ...(action === 'buy_back' &&
      books.market && {
        price_impact: shareOf(books.market.reserves.lamports, limits.slippageBps),
      }),
  };
}

function purseRoom({ books, thinking, ahead, now }: Standing): bigint | undefined {
  const { price } = books;
  if (!price) return undefined;
  const aheadCredit = sum(
    ahead.map((move) => (move.action === 'fund_thinking' ? creditFor(move.amount, price) : 0n)),
  );
  return lamportsWithin(creditRoom(books, thinking, now) - aheadCredit, price);
}

export function largestAmount(action: Action, standing: Standing): bigint {
  const within = (amount: bigint): bigint =>
    most(
      0n,
      least(
        ...Object.values(headroom(action, amount, standing)).filter((room) => room !== undefined),
      ),
    );
  return within(within(0n));
}
