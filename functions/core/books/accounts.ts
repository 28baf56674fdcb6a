import { formatDecimal } from '../../../catalog/decimal.ts';
import { formatSol, formatUsd } from '../money.ts';

/** The chart of accounts, with each one's unit. Names are stored and public: add to them, never rename one. */
export const ACCOUNT_UNITS = {
  // The wallet holds these three.
  treasury: 'SOL',
  unpriced_share: 'SOL',
  owed_to_keeper: 'SOL',
  // Where SOL comes from and goes to.
  income: 'SOL',
  payees: 'SOL',
  holders: 'SOL',
  market: 'SOL',
  keeper: 'SOL',
  fee_payer: 'SOL',
  network_fees: 'SOL',
  rent: 'SOL',
  // The mind's own token.
  treasury_tokens: 'tokens',
  token_income: 'tokens',
  market_tokens: 'tokens',
  burned: 'tokens',
  // The purse.
  commit_purse: 'USD',
  research_purse: 'USD',
  // Where thinking money comes from and goes to.
  keeper_credit: 'USD',
  keeper_gift: 'USD',
  keeper_expense: 'USD',
  openrouter: 'USD',
  search: 'USD',
} as const;
export type AccountName = keyof typeof ACCOUNT_UNITS;

/** From the base units that are stored to the whole units of the account. */
export function formatAmount(account: AccountName, amount: bigint, tokenDecimals: number): string {
  const unit = ACCOUNT_UNITS[account];
  if (unit === 'tokens') return formatDecimal(amount, tokenDecimals);
  return unit === 'SOL' ? formatSol(amount) : formatUsd(amount);
}
