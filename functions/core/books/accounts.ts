import { formatSol, formatUsd } from '../money.ts';

export const UNIT_NAMES = { lamports: 'SOL', nanoUsd: 'USD' } as const;
type Unit = keyof typeof UNIT_NAMES;

/** The chart of accounts. Names are stored and public: add to them, never rename one. */
export const ACCOUNT_UNITS = {
  // The wallet holds these three.
  treasury: 'lamports',
  unpriced_share: 'lamports',
  owed_to_keeper: 'lamports',
  // Where SOL comes from and goes to.
  income: 'lamports',
  payees: 'lamports',
  network_fees: 'lamports',
  // The purse.
  commit_purse: 'nanoUsd',
  research_purse: 'nanoUsd',
  // Where thinking money comes from and goes to.
  keeper_credit: 'nanoUsd',
  keeper_expense: 'nanoUsd',
  openrouter: 'nanoUsd',
} as const satisfies Record<string, Unit>;
export type AccountName = keyof typeof ACCOUNT_UNITS;

/** In whole units of the account. */
export function formatAmount(account: AccountName, amount: bigint): string {
  return { lamports: formatSol, nanoUsd: formatUsd }[ACCOUNT_UNITS[account]](amount);
}
