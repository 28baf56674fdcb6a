import { SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import { isWritableRole, type Address } from '@solana/kit';
import { TOKEN_PROGRAM, tokenAmount, WRAPPED_SOL } from '../../../../functions/core/chain/token.ts';
import type { Bank } from '../bank.ts';
import { associatedAddress, bytesOf, programAddress } from '../derive.ts';
import { readMint } from '../tokens.ts';
import {
  openAssociated,
  requireTokenAccount,
  requireTokenProgram,
  sendTokens,
  topUpRent,
} from './calls.ts';
import type { Checked } from './check.ts';
import { openVolumeAccount } from './curve.ts';
import { poolIdl, refuse, refuseAsAnchor } from './idl.ts';
import { BPS, feesAt, spend, type Reserves } from './pricing.ts';
import { POOLS, readState, STATE_BYTES, writeState, type States } from './state.ts';

export const poolReserves = (bank: Bank, pool: States['Pool']): Reserves => ({
  tokens: tokenAmount(bank.get(pool.pool_base_token_account)),
  lamports: tokenAmount(bank.get(pool.pool_quote_token_account)) + pool.virtual_quote_reserves,
});

/** Books fees that enter or leave the pool's vault, so that they never move its price. */
export function keepFees(bank: Bank, address: Address, creator: bigint): void {
  const pool = readState(bank, 'Pool', address);
  writeState(bank, 'Pool', address, {
    creator_fees: pool.creator_fees + creator,
    virtual_quote_reserves: pool.virtual_quote_reserves - creator,
  });
}

const hasCreator = (pool: States['Pool']): boolean => pool.coin_creator !== SYSTEM_PROGRAM_ADDRESS;

/** Checks the accounts that the SDK adds after the IDL's, and returns the one for the buyback fee. */
function checkTrailing(
  { name, trailing }: Checked,
  config: States['GlobalConfig'],
  pool: States['Pool'],
): Address {
  const [recipient, account] = trailing.slice(hasCreator(pool) ? 1 : 0);
  if (!recipient || !account) refuseAsAnchor('AccountNotEnoughKeys', name);
  const poolV2 = programAddress(POOLS, 'pool-v2', bytesOf(pool.base_mint));
  if (hasCreator(pool) && trailing[0]?.address !== poolV2)
    refuseAsAnchor('ConstraintSeeds', 'pool_v2');
  if (!config.buyback_fee_recipients.includes(recipient.address))
    refuse(poolIdl(), 'BuybackFeeRecipientNotAuthorized');
  if (account.address !== associatedAddress(recipient.address, WRAPPED_SOL, TOKEN_PROGRAM))
    refuseAsAnchor('ConstraintSeeds', 'buyback_fee_recipient_token_account');
  if (!isWritableRole(account.role))
    refuseAsAnchor('ConstraintMut', 'buyback_fee_recipient_token_account');
  return account.address;
}

/** `buy_exact_quote_in`, one of the older trades, which pay their fees out at once. */
export function buyInPool(bank: Bank, checked: Checked): void {
  const { key } = checked;
  const args = checked.args as { spendable_quote_in: bigint; min_base_amount_out: bigint };
  const config = readState(bank, 'GlobalConfig', key('global_config'));
  const pool = readState(bank, 'Pool', key('pool'));
  const source = key('user_quote_token_account');
  requireTokenProgram(bank, pool.base_mint, key('base_token_program'));
  requireTokenAccount(bank, key('user_base_token_account'), key('user'), pool.base_mint);
  requireTokenAccount(bank, source, key('user'), pool.quote_mint);
  const recipients = pool.is_mayhem_mode
    ? [config.reserved_fee_recipient, ...config.reserved_fee_recipients]
    : config.protocol_fee_recipients;
  if (!recipients.includes(key('protocol_fee_recipient')))
    refuse(poolIdl(), 'InvalidProtocolFeeRecipient');
  const buybackAccount = checkTrailing(checked, config, pool);
  if (args.spendable_quote_in === 0n) refuse(poolIdl(), 'ZeroQuoteAmount');
  if (args.min_base_amount_out === 0n) refuse(poolIdl(), 'ZeroBaseAmount');

  const reserves = poolReserves(bank, pool);
  const fees = feesAt(
    bank,
    key('fee_config'),
    reserves,
    readMint(bank.get(pool.base_mint))!.supply,
  );
  const charged = hasCreator(pool) ? fees : { ...fees, creator_fee_bps: 0n };
  const trade = spend(args.spendable_quote_in, charged, reserves);
  if (trade.tokens < args.min_base_amount_out)
    refuse(poolIdl(), 'BuySlippageBelowMinBaseAmountOut');

  const buyback = (trade.protocol * config.buyback_basis_points) / BPS;
  const open = (owner: string): Address =>
    openAssociated(bank, key('user'), key(owner), WRAPPED_SOL);
  openVolumeAccount(bank, POOLS, checked);
  sendTokens(bank, source, open('coin_creator_vault_authority'), trade.creator);
  sendTokens(bank, source, open('protocol_fee_recipient'), trade.protocol - buyback);
  sendTokens(bank, source, buybackAccount, buyback);
  sendTokens(bank, source, pool.pool_quote_token_account, trade.swapped + trade.liquidity);
  sendTokens(bank, pool.pool_base_token_account, key('user_base_token_account'), trade.tokens);
}

export function growPool(bank: Bank, payer: Address, address: Address): void {
  const pool = readState(bank, 'Pool', address);
  topUpRent(bank, payer, address, STATE_BYTES.Pool);
  writeState(bank, 'Pool', address, pool);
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
