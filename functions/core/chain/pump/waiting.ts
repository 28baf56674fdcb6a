import { most } from '../../money.ts';
import { TOKEN_ACCOUNT_BYTES, tokenAmount, type Accounts } from '../token.ts';
import type { Coin } from './addresses.ts';
import { rentExempt } from './rent.ts';
import { decodeCurve, decodePool, type Terms } from './venues.ts';

/** The wallet's fees, in lamports, at each stop on their way to it. */
export type WaitingFees = Record<
  'onCurve' | 'inCurveVault' | 'onPool' | 'inPoolVault' | 'wrapped',
  bigint
>;

export function waitingFees(coin: Coin, accounts: Accounts): WaitingFees {
  const unswept = (terms: Terms | undefined): bigint =>
    terms?.creator === coin.wallet && terms.solPaired ? terms.unsweptCreatorFee : 0n;
  const aboveRent = (held: bigint | undefined, bytes: number): bigint =>
    held === undefined ? 0n : most(held - rentExempt(accounts, bytes), 0n);
  return {
    onCurve: unswept(decodeCurve(accounts.get(coin.curve))),
    inCurveVault: aboveRent(accounts.get(coin.curveFeeVault)?.lamports, 0),
    onPool: unswept(decodePool(accounts.get(coin.pool))),
    inPoolVault: tokenAmount(accounts.get(coin.poolFeeVault)),
    // Closing the account frees its lamports, whatever token amount it shows.
    wrapped: aboveRent(accounts.get(coin.walletWrappedSol)?.lamports, TOKEN_ACCOUNT_BYTES),
  };
}
