import type { Address } from '@solana/kit';
import { TOKEN_PROGRAM, tokenAmount, WRAPPED_SOL } from '../../../../functions/core/chain/token.ts';
import type { Bank } from '../bank.ts';
import { associatedAddress } from '../derive.ts';
import { readMint } from '../tokens.ts';
import { openAssociated, requireTokenAccount, requireTokenProgram, sendTokens } from './calls.ts';
import type { Checked } from './check.ts';
import { openVolumeAccount } from './curve.ts';
import { poolIdl, refuse } from './idl.ts';
import { BPS, feesAt, spend, type Reserves } from './pricing.ts';
import { POOLS, readState, writeState, type States } from './state.ts';

export const poolReserves = (bank: Bank, pool: States['Pool']): Reserves => ({
  tokens: tokenAmount(bank.get(pool.pool_base_token_account)),
  lamports: tokenAmount(bank.get(pool.pool_quote_token_account)) + pool.virtual_quote_reserves,
});

/** Books fees that enter or leave the pool's vault, so that they never move its price. */
export function keepFees(bank: Bank, address: Address, creator: bigint, protocol = 0n): void {
  const pool = readState(bank, 'Pool', address);
  writeState(bank, 'Pool', address, {
    creator_fees: pool.creator_fees + creator,
    protocol_fees: pool.protocol_fees + protocol,
    virtual_quote_reserves: pool.virtual_quote_reserves - creator - protocol,
  });
}

/** `buy_exact_quote_in_v2`, one of the newer trades, which leave their fees to be swept. */
export function buyInPool(bank: Bank, checked: Checked): void {
  const { key } = checked;
  const args = checked.args as { spendable_quote_in: bigint; min_base_amount_out: bigint };
  const config = readState(bank, 'GlobalConfig', key('global_config'));
  const pool = readState(bank, 'Pool', key('pool'));
  const source = key('user_quote_token_account');
  requireTokenProgram(bank, pool.base_mint, key('base_token_program'));
  requireTokenAccount(bank, key('user_base_token_account'), key('user'), pool.base_mint);
  requireTokenAccount(bank, source, key('user'), pool.quote_mint);
  const isBuybackAccount = (owner: Address): boolean =>
    associatedAddress(owner, WRAPPED_SOL, TOKEN_PROGRAM) === key('buyback_fee_recipient');
  if (!config.buyback_fee_recipients.some(isBuybackAccount))
    refuse(poolIdl(), 'BuybackFeeRecipientNotAuthorized');
  if (pool.is_cashback_coin) refuse(poolIdl(), 'CashbackCoinNotSupported');
  if (args.spendable_quote_in === 0n) refuse(poolIdl(), 'ZeroQuoteAmount');
  if (args.min_base_amount_out === 0n) refuse(poolIdl(), 'ZeroBaseAmount');

  const reserves = poolReserves(bank, pool);
  const fees = feesAt(
    bank,
    key('fee_config'),
    reserves,
    readMint(bank.get(pool.base_mint))!.supply,
  );
  const trade = spend(args.spendable_quote_in, fees, reserves);
  if (trade.tokens < args.min_base_amount_out)
    refuse(poolIdl(), 'BuySlippageBelowMinBaseAmountOut');

  const buyback = (trade.protocol * config.buyback_basis_points) / BPS;
  const toVault = trade.swapped + trade.liquidity + trade.creator + trade.protocol - buyback;
  openVolumeAccount(bank, POOLS, checked);
  sendTokens(bank, source, key('buyback_fee_recipient'), buyback);
  sendTokens(bank, source, pool.pool_quote_token_account, toVault);
  sendTokens(bank, pool.pool_base_token_account, key('user_base_token_account'), trade.tokens);
  keepFees(bank, key('pool'), trade.creator, trade.protocol - buyback);
}

export function sweepPool(bank: Bank, payer: Address, address: Address, recipient: Address): void {
  const pool = readState(bank, 'Pool', address);
  if (pool.creator_fees === 0n) return;
  const vault = openAssociated(bank, payer, recipient, pool.quote_mint);
  sendTokens(bank, pool.pool_quote_token_account, vault, pool.creator_fees);
  keepFees(bank, address, -pool.creator_fees);
}

export function collectFromPoolVault(
  bank: Bank,
  vault: Address,
  creator: Address,
  destination: Address,
): void {
  requireTokenAccount(bank, destination, creator, WRAPPED_SOL);
  sendTokens(bank, vault, destination, tokenAmount(bank.get(vault)));
}
