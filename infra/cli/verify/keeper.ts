import { parseDecimal } from '../../../catalog/decimal.ts';
import { formatSol, shareOf, sum } from '../../../functions/core/money.ts';
import type { Statements } from './statements.ts';
import type { Effect } from './wallet-history.ts';

const FUND_THINKING = /^Decided to put ([\d.]+) SOL into thinking\.$/;

/** The purse's share needs no DECISION, so what the books say that the keeper is owed is checked too. */
export function keeperFaults({
  forKeeper,
  mostSharePercent,
  balances,
  decisions,
}: Statements): string[] {
  const mostShare = shareOf(-(balances.get('income') ?? 0n), Math.round(mostSharePercent * 100));
  const funded = sum(
    [...decisions.values()].map(
      ({ text }) => parseDecimal(FUND_THINKING.exec(text)?.[1] ?? '', 9) ?? 0n,
    ),
  );
  return [
    forKeeper.share > mostShare &&
      `The books give the purse ${formatSol(forKeeper.share)} SOL of income, which is over its published share of ${mostSharePercent}%.`,
    forKeeper.other > funded &&
      `The books give the keeper ${formatSol(forKeeper.other)} SOL of the treasury, and decisions to fund thinking cover ${formatSol(funded)} SOL.`,
  ].filter((fault) => fault !== false);
}

/** Every address that the purse's share has gone to. */
export function keeperWallets({ booked }: Statements, effects: Map<string, Effect>): string[] {
  const gains = [...booked].flatMap(
    ([signature, { toKeeper }]) => (toKeeper > 0n && effects.get(signature)?.taken.gains) || [],
  );
  return [...new Set(gains.map(([address]) => address))];
}
