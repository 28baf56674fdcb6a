import type { Address } from '@solana/kit';
import { addLamports, type Bank } from '../bank.ts';
import {
  allocate,
  requireTokenAccount,
  requireTokenProgram,
  sendSol,
  sendTokens,
  topUpRent,
} from './calls.ts';
import type { Checked } from './check.ts';
import { curveIdl, refuse } from './idl.ts';
import { BPS, costOf, feesAt, paymentFor, spend, type Reserves } from './pricing.ts';
import { CURVES, readState, STATE_BYTES, writeState, type States } from './state.ts';

export const curveReserves = (curve: States['BondingCurve']): Reserves => ({
  tokens: curve.virtual_token_reserves,
  lamports: curve.virtual_quote_reserves,
});

/** Books a trade whose tokens and lamports the caller moves. Selling the last token ends the curve. */
export function moveCurve(bank: Bank, address: Address, tokens: bigint, lamports: bigint): void {
  const curve = readState(bank, 'BondingCurve', address);
  writeState(bank, 'BondingCurve', address, {
    virtual_token_reserves: curve.virtual_token_reserves - tokens,
    real_token_reserves: curve.real_token_reserves - tokens,
    virtual_quote_reserves: curve.virtual_quote_reserves + lamports,
    real_quote_reserves: curve.real_quote_reserves + lamports,
    complete: curve.real_token_reserves === tokens,
  });
}

/** Both programs make a trader pay for this account on the first trade. */
export function openVolumeAccount(bank: Bank, owner: Address, { key }: Checked): void {
  const address = key('user_volume_accumulator');
  if (bank.get(address)?.owner === owner) return;
  allocate(bank, key('user'), address, { owner, bytes: STATE_BYTES.UserVolumeAccumulator });
  writeState(bank, 'UserVolumeAccumulator', address, { user: key('user') });
}

/** `buy_exact_sol_in`, one of the older trades, which pay their fees out at once. */
export function buyOnCurve(bank: Bank, checked: Checked): void {
  const { key } = checked;
  const args = checked.args as { spendable_sol_in: bigint; min_tokens_out: bigint };
  const user = key('user');
  const global = readState(bank, 'Global', key('global'));
  const curve = readState(bank, 'BondingCurve', key('bonding_curve'));
  requireTokenProgram(bank, key('mint'), key('token_program'));
  requireTokenAccount(bank, key('associated_user'), user, key('mint'));
  if (![global.fee_recipient, ...global.fee_recipients].includes(key('fee_recipient')))
    refuse(curveIdl(), 'NotAuthorized');
  if (!global.buyback_fee_recipients.includes(key('buyback_fee_recipient')))
    refuse(curveIdl(), 'BuybackFeeRecipientNotAuthorized');
  if (curve.complete) refuse(curveIdl(), 'BondingCurveComplete');

  const reserves = curveReserves(curve);
  const fees = feesAt(bank, key('fee_config'), reserves, curve.token_total_supply);
  const left = curve.real_token_reserves;
  let trade = spend(args.spendable_sol_in, fees, reserves);
  if (trade.tokens > left) trade = { ...paymentFor(costOf(left, reserves), fees), tokens: left };
  if (trade.tokens <= 0n) refuse(curveIdl(), 'BuyZeroAmount');
  if (trade.tokens < args.min_tokens_out) refuse(curveIdl(), 'BuySlippageBelowMinTokensOut');

  const buyback = (trade.protocol * global.buyback_basis_points) / BPS;
  openVolumeAccount(bank, CURVES, checked);
  topUpRent(bank, user, key('creator_vault'), 0);
  sendSol(bank, user, key('creator_vault'), trade.creator);
  sendSol(bank, user, key('buyback_fee_recipient'), buyback);
  sendSol(bank, user, key('fee_recipient'), trade.protocol - buyback);
  sendSol(bank, user, key('bonding_curve'), trade.swapped);
  sendTokens(bank, key('associated_bonding_curve'), key('associated_user'), trade.tokens);
  moveCurve(bank, key('bonding_curve'), trade.tokens, trade.swapped);
}

export function sweepCurve(bank: Bank, payer: Address, curve: Address, vault: Address): void {
  const waiting = readState(bank, 'BondingCurve', curve).creator_fee;
  if (waiting === 0n) return;
  topUpRent(bank, payer, vault, 0);
  writeState(bank, 'BondingCurve', curve, { creator_fee: 0n });
  addLamports(bank, curve, -waiting);
  addLamports(bank, vault, waiting);
}

export function collectFromCurveVault(bank: Bank, vault: Address, creator: Address): void {
  sendSol(bank, vault, creator, (bank.get(vault)?.lamports ?? 0n) - bank.rent(0));
}
