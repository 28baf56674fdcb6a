import type { Address } from '@solana/kit';
import { divideUp } from '../../../../catalog/decimal.ts';
import type { Bank } from '../bank.ts';
import { readState, type Fees } from './state.ts';

export interface Reserves {
  tokens: bigint;
  lamports: bigint;
}

/** Where a buyer's lamports go. */
export type Payment = Record<'swapped' | 'liquidity' | 'protocol' | 'creator', bigint>;

export const BPS = 10_000n;

export function feesAt(bank: Bank, feeConfig: Address, reserves: Reserves, supply: bigint): Fees {
  const marketCap = (reserves.lamports * supply) / reserves.tokens;
  const tiers = readState(bank, 'FeeConfig', feeConfig).fee_tiers;
  const reached = tiers.filter((tier) => tier.market_cap_lamports_threshold <= marketCap);
  return (reached.at(-1) ?? tiers[0]!).fees;
}

export function paymentFor(swapped: bigint, fees: Fees): Payment {
  return {
    swapped,
    liquidity: divideUp(swapped * fees.lp_fee_bps, BPS),
    protocol: divideUp(swapped * fees.protocol_fee_bps, BPS),
    creator: divideUp(swapped * fees.creator_fee_bps, BPS),
  };
}

/** The formula in the IDL's notes on `buy_exact_sol_in`. */
export function spend(
  budget: bigint,
  fees: Fees,
  reserves: Reserves,
): Payment & { tokens: bigint } {
  const allBps = fees.lp_fee_bps + fees.protocol_fee_bps + fees.creator_fee_bps;
  const payment = paymentFor((budget * BPS) / (BPS + allBps), fees);
  const over = payment.swapped + payment.liquidity + payment.protocol + payment.creator - budget;
  const swapped = over > 0n ? payment.swapped - over : payment.swapped;
  const tokens = ((swapped - 1n) * reserves.tokens) / (reserves.lamports + swapped - 1n);
  return { ...payment, swapped, tokens };
}

/** What `tokens` cost before fees, rounded for the market. For a sale both are negative. */
export function costOf(tokens: bigint, reserves: Reserves): bigint {
  return divideUp(tokens * reserves.lamports, reserves.tokens - tokens);
}
