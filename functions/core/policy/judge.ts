import type { Move, Reserves } from '../books/intent.ts';
import { cooldownKey } from '../books/outflows.ts';
import { isShort } from '../books/treasury.ts';
import type { Action, Payee } from '../mind/terms.ts';
import { shareOf, WHOLE_BPS } from '../money.ts';
import { MINUTE_MS } from '../time.ts';
import type { RefusalCode, SettleCode } from './codes.ts';
import { headroom, type Cap, type Standing } from './headroom.ts';

export const DUST_LAMPORTS = 1_000_000n;
/** A tick cannot read the chain, and goes by what its wake saw. */
const OLDEST_PRICE_MS = 15 * MINUTE_MS;

declare const approval: unique symbol;
/** Only `judge` makes one. */
export type Approved = Move & { readonly [approval]: true };

/** A move as it was asked for. What could not be read or found is undefined. */
export interface Proposal {
  action: Action;
  /** In base units: of the token for a burn, and otherwise of SOL. */
  amount: bigint | undefined;
  payee?: Payee;
  burn?: boolean;
  reserves?: Reserves;
}

export type Verdict = { approved: Approved } | { refused: RefusalCode[] };

/** Runs every rule on every move, so that one refusal names all that is wrong. */
export function judge(proposal: Proposal, planned: boolean, standing: Standing): Verdict {
  const { action, payee, reserves, amount = 0n } = proposal;
  const { limits, books, ahead, now } = standing;
  const { market } = books;
  const room = headroom(action, amount, standing);
  const exceeds = (cap: Cap): boolean => amount > 0n && amount > (room[cap] ?? amount);
  const isStale = (price: { at: number } | undefined): boolean =>
    !price || now - price.at > OLDEST_PRICE_MS;
  const isBuy = action === 'buy_back';
  const key = cooldownKey(proposal);

  const broken: Record<Exclude<RefusalCode, SettleCode>, boolean> = {
    mind_not_awake: standing.stopped,
    action_off: !limits.actions.includes(action),
    no_plan: !planned,
    unknown_payee:
      action === 'pay' &&
      !limits.payees.some(({ name, address }) => name === payee?.name && address === payee.address),
    bad_amount: amount <= 0n,
    dust:
      amount > 0n &&
      amount < (action === 'burn' ? 10n ** BigInt(books.tokenDecimals) : DUST_LAMPORTS),
    insufficient_funds: exceeds('insufficient_funds'),
    reserve: exceeds('reserve'),
    move_cap: exceeds('move_cap'),
    daily_cap: exceeds('daily_cap'),
    weekly_pay_cap: exceeds('weekly_pay_cap'),
    purse_cap: exceeds('purse_cap'),
    moves_per_tick: ahead.length >= limits.movesPerTick,
    cooldown:
      ahead.some((move) => cooldownKey(move) === key) ||
      now - (books.lastMoves[key] ?? -Infinity) < limits.cooldownMinutes * MINUTE_MS,
    no_market: isBuy && !(market && reserves),
    price_impact: exceeds('price_impact'),
    slippage:
      isBuy &&
      !!market &&
      !!reserves &&
      tokensFor(amount, market.reserves) <
        afterSlippage(tokensFor(amount, reserves), limits.slippageBps),
    stale_price:
      action === 'fund_thinking' ? isStale(books.price) : isBuy && !!market && isStale(market),
    books_disagree: isShort(books),
  };
  const refused = (Object.keys(broken) as (keyof typeof broken)[]).filter((code) => broken[code]);
  return refused.length > 0 ? { refused } : { approved: proposal as Approved };
}

/** Before fees, which are the same on both sides of the comparison. */
function tokensFor(budget: bigint, { tokens, lamports }: Reserves): bigint {
  return budget > 0n ? (tokens * budget) / (lamports + budget) : 0n;
}

export const afterSlippage = (tokens: bigint, slippageBps: number): bigint =>
  shareOf(tokens, WHOLE_BPS - slippageBps);
