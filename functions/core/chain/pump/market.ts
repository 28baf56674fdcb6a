import type { Address } from '@solana/kit';
import { sum } from '../../money.ts';
import { tokenAmount, type Accounts } from '../token.ts';
import type { Coin } from './addresses.ts';
import { RENT_SYSVAR } from './rent.ts';
import { decodeCurve, decodePool, type Terms } from './venues.ts';
import { waitingFees } from './waiting.ts';

/** Why a coin cannot pay a plain creator fee. */
export const UNFIT = {
  not_sol_paired: 'it is not paired with SOL, so its fees are paid in another token',
  fee_sharing: 'its fees are shared out by pump.fun, and no single creator can collect them',
  mayhem: 'it is in mayhem mode, which pays no plain creator fee',
  cashback: 'it is a cashback coin, whose creator fee goes back to its traders',
  holder_rewards: 'it is a holder rewards coin, whose creator fee pump.fun pays to its holders',
} as const;
export type Unfit = keyof typeof UNFIT;

/** The two sides of the constant product that sets the price. */
export interface Reserves {
  tokens: bigint;
  lamports: bigint;
}

export interface Market {
  venue: 'none' | 'curve' | 'migrating' | 'pool';
  creator?: Address;
  unfit?: Unfit;
  reserves?: Reserves;
  /** Exactly what a claim would add to the wallet. */
  waitingLamports: bigint;
}

/** All that `readMarket` and `claimInstructions` read. */
export function watchedAccounts(coin: Coin): Address[] {
  return [
    coin.curve,
    coin.pool,
    coin.poolTokens,
    coin.poolWrappedSol,
    coin.curveFeeVault,
    coin.poolFeeVault,
    coin.walletWrappedSol,
    RENT_SYSVAR,
  ];
}

export function readMarket(coin: Coin, accounts: Accounts): Market {
  const waitingLamports = sum(Object.values(waitingFees(coin, accounts)));
  const curve = decodeCurve(accounts.get(coin.curve));
  const pool = decodePool(accounts.get(coin.pool));
  const terms = pool ?? curve;
  if (!terms) return { venue: 'none', waitingLamports };

  const known = { creator: terms.creator, unfit: unfitOf(coin, terms), waitingLamports };
  if (pool) {
    const tokens = tokenAmount(accounts.get(coin.poolTokens));
    const lamports = tokenAmount(accounts.get(coin.poolWrappedSol)) + pool.virtualLamports;
    // The virtual part is signed and 128 bits wide. Outside 64 bits there is no price to trade at.
    const isPriced = lamports === BigInt.asUintN(64, lamports);
    return { venue: 'pool', ...known, reserves: isPriced ? { tokens, lamports } : undefined };
  }
  if (!curve || curve.complete) return { venue: 'migrating', ...known };
  const reserves = { tokens: curve.virtualTokens, lamports: curve.virtualLamports };
  return { venue: 'curve', ...known, reserves };
}

function unfitOf(coin: Coin, terms: Terms): Unfit | undefined {
  if (!terms.solPaired) return 'not_sol_paired';
  if (terms.creator === coin.sharingConfig) return 'fee_sharing';
  if (terms.mayhem) return 'mayhem';
  if (terms.cashback) return 'cashback';
  return terms.holderRewards ? 'holder_rewards' : undefined;
}
