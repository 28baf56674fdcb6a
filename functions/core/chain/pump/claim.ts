import { getTransferSolInstruction, SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import { ASSOCIATED_TOKEN_PROGRAM_ADDRESS } from '@solana-program/token';
import type { Instruction, TransactionSigner } from '@solana/kit';
import { least } from '../../money.ts';
import {
  isTokenAccount,
  TOKEN_ACCOUNT_BYTES,
  TOKEN_PROGRAM,
  WRAPPED_SOL,
  type Accounts,
} from '../token.ts';
import { eventAuthorityOf, globalOf, wrappedSolOf, type Coin } from './addresses.ts';
import { pumpInstruction, reads, signs, writes } from './instruction.ts';
import { CURVE_PROGRAM, POOL_PROGRAM } from './programs.ts';
import { rentExempt } from './rent.ts';
import { waitingFees, type WaitingFees } from './waiting.ts';
import { closeWrappedSol, openWrappedSol } from './wrapped-sol.ts';

/** An estimate for both sweeps, both collections, two new token accounts and a memo. */
export const CLAIM_COMPUTE_UNITS = 300_000;

const SWEEP_CREATOR_FEE = '20f6bf3408c949ba';
const COLLECT_CREATOR_FEE_V2 = 'cf118af204221338';
const COLLECT_COIN_CREATOR_FEE = 'a039592ab58b2b42';

interface Claim {
  coin: Coin;
  accounts: Accounts;
  wallet: TransactionSigner;
  payer: TransactionSigner;
}

/** Brings every waiting fee to the wallet as SOL. There are no instructions if nothing waits. */
export async function claimInstructions(claim: Claim): Promise<Instruction[]> {
  const waiting = waitingFees(claim.coin, claim.accounts);
  return [...(await curveSteps(claim, waiting)), ...(await poolSteps(claim, waiting))];
}

async function curveSteps(claim: Claim, waiting: WaitingFees): Promise<Instruction[]> {
  const { coin, accounts, payer } = claim;
  const steps: Instruction[] = [];
  if (waiting.onCurve > 0n) {
    // The vault keeps its rent for good. Paid beforehand, it cannot come out of the fee.
    const amount = rentExempt(accounts, 0) - (accounts.get(coin.curveFeeVault)?.lamports ?? 0n);
    const topUp = { source: payer, destination: coin.curveFeeVault, amount };
    if (amount > 0n) steps.push(getTransferSolInstruction(topUp));
    steps.push(await sweepCurve(coin, payer));
  }
  if (waiting.onCurve + waiting.inCurveVault > 0n) steps.push(await collectFromCurveVault(coin));
  return steps;
}

async function poolSteps(claim: Claim, waiting: WaitingFees): Promise<Instruction[]> {
  const { coin, accounts, wallet, payer } = claim;
  if (waiting.onPool + waiting.inPoolVault + waiting.wrapped === 0n) return [];
  const wrapped = accounts.get(coin.walletWrappedSol);
  const isOpen = wrapped !== undefined && isTokenAccount(wrapped);

  const steps: Instruction[] = [];
  if (!isOpen) steps.push(openWrappedSol(coin, payer));
  if (waiting.onPool > 0n) steps.push(await sweepPool(coin, payer));
  if (waiting.onPool + waiting.inPoolVault > 0n) steps.push(await collectFromPoolVault(coin));
  // Closing to the payer would hand it any fee that arrives after our read, so rent goes back apart.
  steps.push(closeWrappedSol(coin, wallet));
  const rent = rentExempt(accounts, TOKEN_ACCOUNT_BYTES);
  const amount = isOpen ? least(rent, wrapped.lamports) : rent;
  if (payer.address !== coin.wallet)
    steps.push(getTransferSolInstruction({ source: wallet, destination: payer.address, amount }));
  return steps;
}

async function sweepCurve(coin: Coin, payer: TransactionSigner): Promise<Instruction> {
  return pumpInstruction(CURVE_PROGRAM, SWEEP_CREATOR_FEE, [
    signs(payer),
    reads(await globalOf(CURVE_PROGRAM)),
    reads(coin.mint),
    reads(WRAPPED_SOL),
    reads(TOKEN_PROGRAM),
    reads(ASSOCIATED_TOKEN_PROGRAM_ADDRESS),
    reads(SYSTEM_PROGRAM_ADDRESS),
    writes(coin.curve),
    writes(await wrappedSolOf(coin.curve)),
    writes(coin.curveFeeVault),
    writes(await wrappedSolOf(coin.curveFeeVault)),
    reads(await eventAuthorityOf(CURVE_PROGRAM)),
    reads(CURVE_PROGRAM),
  ]);
}

async function collectFromCurveVault(coin: Coin): Promise<Instruction> {
  return pumpInstruction(CURVE_PROGRAM, COLLECT_CREATOR_FEE_V2, [
    writes(coin.wallet),
    writes(coin.walletWrappedSol),
    writes(coin.curveFeeVault),
    writes(await wrappedSolOf(coin.curveFeeVault)),
    reads(WRAPPED_SOL),
    reads(TOKEN_PROGRAM),
    reads(ASSOCIATED_TOKEN_PROGRAM_ADDRESS),
    reads(SYSTEM_PROGRAM_ADDRESS),
    reads(await eventAuthorityOf(CURVE_PROGRAM)),
    reads(CURVE_PROGRAM),
  ]);
}

async function sweepPool(coin: Coin, payer: TransactionSigner): Promise<Instruction> {
  return pumpInstruction(POOL_PROGRAM, SWEEP_CREATOR_FEE, [
    signs(payer),
    reads(await globalOf(POOL_PROGRAM)),
    writes(coin.pool),
    reads(WRAPPED_SOL),
    reads(TOKEN_PROGRAM),
    writes(coin.poolWrappedSol),
    reads(coin.poolFeeAuthority),
    writes(coin.poolFeeVault),
    reads(SYSTEM_PROGRAM_ADDRESS),
    reads(ASSOCIATED_TOKEN_PROGRAM_ADDRESS),
    reads(await eventAuthorityOf(POOL_PROGRAM)),
    reads(POOL_PROGRAM),
  ]);
}

async function collectFromPoolVault(coin: Coin): Promise<Instruction> {
  return pumpInstruction(POOL_PROGRAM, COLLECT_COIN_CREATOR_FEE, [
    reads(WRAPPED_SOL),
    reads(TOKEN_PROGRAM),
    reads(coin.wallet),
    reads(coin.poolFeeAuthority),
    writes(coin.poolFeeVault),
    writes(coin.walletWrappedSol),
    reads(await eventAuthorityOf(POOL_PROGRAM)),
    reads(POOL_PROGRAM),
  ]);
}
