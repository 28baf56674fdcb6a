import { divideUp } from '../../../catalog/decimal.ts';
import type { Action } from '../mind/terms.ts';
import { least } from '../money.ts';
import { BUY_COMPUTE_UNITS, MOST_BUY_RENT_LAMPORTS } from './pump/buy.ts';
import { CLAIM_COMPUTE_UNITS } from './pump/claim.ts';

const SIGNATURE_FEE_LAMPORTS = 5_000n;
/** Fixed, so that policy can hold a move's fee with it and no RPC node can talk it up. */
export const MICRO_LAMPORTS_PER_UNIT = 50_000n;
/** A memo and some transfers or a burn, with room to spare. */
export const BASE_COMPUTE_UNITS = 100_000;

/** As many as fit one transaction with two signers and a memo. */
export const RECIPIENTS_A_BATCH = 15;
export const MOST_HOLDERS = 50_000;
/** A smaller share is not worth its part of the fee. */
export const LEAST_SHARE_LAMPORTS = 5_000n;

export function feeLamports(signers: number, extraUnits = 0): bigint {
  const priority = divideUp(
    BigInt(BASE_COMPUTE_UNITS + extraUnits) * MICRO_LAMPORTS_PER_UNIT,
    1_000_000n,
  );
  return SIGNATURE_FEE_LAMPORTS * BigInt(signers) + priority;
}

export const CLAIM_FEE_LAMPORTS = feeLamports(2, CLAIM_COMPUTE_UNITS);
export const SHARE_FEE_LAMPORTS = feeLamports(2);

/** The most that a mind's move can cost in fees and rent, on top of its amount. */
export function mostCosts({ action, amount }: { action: Action; amount: bigint }): bigint {
  switch (action) {
    case 'pay':
    case 'burn':
      return feeLamports(1);
    case 'buy_back':
      return feeLamports(1, BUY_COMPUTE_UNITS) + feeLamports(1) + MOST_BUY_RENT_LAMPORTS;
    case 'reward_holders':
      return (
        feeLamports(1) *
        divideUp(
          least(amount / LEAST_SHARE_LAMPORTS, BigInt(MOST_HOLDERS)),
          BigInt(RECIPIENTS_A_BATCH),
        )
      );
    case 'fund_thinking':
      return 0n;
  }
}
