import type { Address } from '@solana/kit';
import { WRAPPED_SOL, type ChainAccount } from '../token.ts';
import { fieldsOf } from './fields.ts';
import { CURVE_PROGRAM, NO_ADDRESS, POOL_PROGRAM } from './programs.ts';

/** What a curve and a pool both record. */
export interface Terms {
  creator: Address;
  solPaired: boolean;
  mayhem: boolean;
  cashback: boolean;
  holderRewards: boolean;
  /** The coin's own creator rate, or zero where the schedule's applies. */
  ownCreatorBps: bigint;
  /** In the coin's quote asset. */
  unsweptCreatorFee: bigint;
}

export interface Curve extends Terms {
  virtualTokens: bigint;
  virtualLamports: bigint;
  tokensForSale: bigint;
  complete: boolean;
}

export interface Pool extends Terms {
  /** Added to the vault's balance for pricing. Fees that wait in the vault make it negative. */
  virtualLamports: bigint;
}

export function decodeCurve(account: ChainAccount | undefined): Curve | undefined {
  const fields = fieldsOf(account, CURVE_PROGRAM, '17b7f83760d8ac60');
  if (!fields) return undefined;
  return {
    virtualTokens: fields.u64(8),
    virtualLamports: fields.u64(16),
    tokensForSale: fields.u64(24),
    complete: fields.flag(48),
    creator: fields.address(49),
    mayhem: fields.flag(81),
    cashback: fields.flag(82),
    solPaired: [NO_ADDRESS, WRAPPED_SOL].includes(fields.address(83)),
    ownCreatorBps: fields.u64(115),
    holderRewards: fields.flag(124),
    unsweptCreatorFee: fields.u64(125),
  };
}

export function decodePool(account: ChainAccount | undefined): Pool | undefined {
  const fields = fieldsOf(account, POOL_PROGRAM, 'f19a6d0411b16dbc');
  if (!fields) return undefined;
  return {
    solPaired: fields.address(75) === WRAPPED_SOL,
    creator: fields.address(211),
    mayhem: fields.flag(243),
    cashback: fields.flag(244),
    virtualLamports: fields.i128(245),
    ownCreatorBps: fields.u64(261),
    holderRewards: fields.flag(270),
    unsweptCreatorFee: fields.u64(279),
  };
}
