import { getTransferSolInstruction } from '@solana-program/system';
import {
  getCreateAssociatedTokenIdempotentInstruction,
  getTransferCheckedInstruction,
} from '@solana-program/token';
import { createNoopSigner, type Address } from '@solana/kit';
import { WRAPPED_SOL } from '../../../../functions/core/chain/token.ts';
import type { Bank } from '../bank.ts';
import { associatedAddress } from '../derive.ts';
import { Refusal } from '../errors.ts';
import { invoke } from '../invoke.ts';
import { readMint, readToken } from '../tokens.ts';
import type { Checked } from './check.ts';
import { refuseAsAnchor } from './idl.ts';

// The steps that several of pump.fun's instructions share.

export function sendSol(bank: Bank, from: Address, destination: Address, amount: bigint): void {
  if (amount > 0n)
    invoke(
      bank,
      getTransferSolInstruction({ source: createNoopSigner(from), destination, amount }),
    );
}

export function topUpRent(bank: Bank, payer: Address, address: Address, bytes: number): void {
  sendSol(bank, payer, address, bank.rent(bytes) - (bank.get(address)?.lamports ?? 0n));
}

/** A zeroed account of `owner`'s, even at an address that somebody has already funded. */
export function allocate(
  bank: Bank,
  payer: Address,
  address: Address,
  { owner, bytes }: { owner: Address; bytes: number },
): void {
  if (bank.get(address)?.data.length) throw new Refusal({ Custom: 0 }, `${address} is in use`);
  topUpRent(bank, payer, address, bytes);
  bank.put(address, { lamports: bank.get(address)!.lamports, owner, data: Buffer.alloc(bytes) });
}

export function tokenProgramOf(bank: Bank, mint: Address): Address {
  const account = bank.get(mint);
  return account && readMint(account)
    ? account.owner
    : refuseAsAnchor('AccountNotInitialized', mint);
}

export function openAssociated(bank: Bank, payer: Address, owner: Address, mint: Address): Address {
  const tokenProgram = tokenProgramOf(bank, mint);
  const ata = associatedAddress(owner, mint, tokenProgram);
  const input = { payer: createNoopSigner(payer), ata, owner, mint, tokenProgram };
  invoke(bank, getCreateAssociatedTokenIdempotentInstruction(input));
  return ata;
}

/** On the authority of the source's owner, whom the caller has checked. */
export function sendTokens(
  bank: Bank,
  source: Address,
  destination: Address,
  amount: bigint,
): void {
  const token = readToken(bank.get(source)) ?? refuseAsAnchor('AccountNotInitialized', source);
  const { mint, owner } = token;
  const decimals = readMint(bank.get(mint))!.decimals;
  const input = { source, destination, mint, authority: createNoopSigner(owner), amount, decimals };
  invoke(
    bank,
    getTransferCheckedInstruction(input, { programAddress: tokenProgramOf(bank, mint) }),
  );
}

export function requireTokenAccount(
  bank: Bank,
  address: Address,
  owner: Address,
  mint: Address,
): void {
  const token = readToken(bank.get(address)) ?? refuseAsAnchor('AccountNotInitialized', address);
  if (token.owner !== owner) refuseAsAnchor('ConstraintTokenOwner', address);
  if (token.mint !== mint) refuseAsAnchor('ConstraintTokenMint', address);
}

export function requireTokenProgram(bank: Bank, mint: Address, program: Address): void {
  if (tokenProgramOf(bank, mint) !== program) refuseAsAnchor('InvalidProgramId', program);
}

/** Every coin here is paired with SOL. */
export function requireSolQuote(bank: Bank, { key }: Checked): void {
  if (key('quote_mint') !== WRAPPED_SOL) refuseAsAnchor('ConstraintAddress', 'quote_mint');
  requireTokenProgram(bank, WRAPPED_SOL, key('quote_token_program'));
}
