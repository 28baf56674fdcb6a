import { literal, trusted, type Trusted } from '../memory/trusted.ts';
import { date, sol, tokens, usd } from '../memory/wording.ts';
import { sum } from '../money.ts';
import { availableIn, type Account, type TickReason } from '../purse/purse.ts';
import { runwayDays } from '../purse/runway.ts';
import type { Figures } from '../record/figures.ts';

export const FACT_IDS = [
  'tick',
  'treasury',
  'tokens',
  'market',
  'income',
  'price',
  'purse',
  'record',
  'room',
] as const;

/** The platform's wording of what it read from its books and the chain, by id. */
export type Facts = Partial<Record<(typeof FACT_IDS)[number], Trusted>>;

const REASONS: Record<TickReason, Trusted> = {
  woke: trusted`income woke the mind`,
  note: trusted`the keeper wrote a note`,
  income: trusted`new income arrived`,
  report: trusted`an errand has reported`,
  retry: trusted`the last one could not finish`,
  explore: trusted`time has passed, with no news`,
};

/** The only account here is the tick's own. */
export function commonFacts(
  figures: Figures | undefined,
  account: Account,
  reason: TickReason,
  now: number,
): Facts {
  const price = figures?.price;
  return {
    tick: trusted`It is ${date(now)}, and this tick runs because ${REASONS[reason]}.`,
    treasury: figures && trusted`The treasury holds ${sol(figures.treasuryLamports)}.`,
    tokens: figures?.tokens
      ? trusted`The treasury holds ${tokens(figures.tokens, figures.tokenDecimals)} of its own.`
      : undefined,
    market: figures && marketFact(figures),
    income: figures && trusted`The token has earned ${sol(figures.incomeLamports)} in all.`,
    price: price && trusted`SOL was worth ${usd(price.nanoUsdPerSol)} on ${date(price.at)}.`,
    purse: trusted`This kind of tick has ${usd(availableIn(account))} left to think with${runwayWords(runwayDays(account, now))}.`,
    record: recordFact(account),
  };
}

function marketFact({ market, tokenDecimals }: Figures): Trusted | undefined {
  if (!market?.reserves.tokens) return undefined;
  const { reserves, venue, at } = market;
  const price = (reserves.lamports * 10n ** BigInt(6 + tokenDecimals)) / reserves.tokens;
  return trusted`A million tokens cost ${sol(price)} on the ${literal(venue)} on ${date(at)}.`;
}

function runwayWords(days: number | undefined): Trusted {
  if (days === undefined) return trusted``;
  return days >= 365
    ? trusted`, enough for over a year at its recent rate`
    : trusted`, enough for ${days} days at its recent rate`;
}

function recordFact({ recentTicks }: Account): Trusted | undefined {
  if (recentTicks.length === 0) return undefined;
  const cost = sum(recentTicks.map(({ costNanoUsd }) => costNanoUsd));
  const changes = recentTicks.reduce((total, tick) => total + tick.changes, 0);
  const idle = recentTicks.filter((tick) => tick.changes === 0).length;
  return trusted`Its last ticks of this kind (${recentTicks.length}) cost ${usd(cost)} and made ${changes} changes; ${idle} changed nothing.`;
}
