import {
  appendTransactionMessageInstructions,
  compileTransaction,
  createTransactionMessage,
  getCompiledTransactionMessageDecoder,
  pipe,
  setTransactionMessageFeePayer,
  setTransactionMessageLifetimeUsingBlockhash,
  type Address,
  type Blockhash,
  type Instruction,
} from '@solana/kit';
import { LAMPORTS_PER_SOL } from '../../../functions/core/money.ts';
import { EMPTY_ACCOUNT, type Bank } from './bank.ts';
import { blockhashOf } from './blocks.ts';
import { addressNamed } from './derive.ts';
import { instructionErrorIn, Refusal, type TransactionError } from './errors.ts';

/** Exists only while it pays litesvm's fee for a part of a transaction. */
const STAGEHAND = addressNamed('stagehand');
const LIFETIME = { blockhash: blockhashOf(0n) as Blockhash, lastValidBlockHeight: 0n };

/**
 * Runs instructions in litesvm at no fee, taking every signature as given. An error's indexes count
 * within `instructions` and the `accounts` that come back.
 */
export function runPart(
  bank: Bank,
  instructions: readonly Instruction[],
): { err: TransactionError | null; accounts: readonly Address[] } {
  const transaction = pipe(
    createTransactionMessage({ version: 0 }),
    (message) => setTransactionMessageFeePayer(STAGEHAND, message),
    (message) => setTransactionMessageLifetimeUsingBlockhash(LIFETIME, message),
    (message) => appendTransactionMessageInstructions(instructions, message),
    compileTransaction,
  );
  const accounts = getCompiledTransactionMessageDecoder().decode(
    transaction.messageBytes,
  ).staticAccounts;
  bank.load(STAGEHAND, { ...EMPTY_ACCOUNT, lamports: LAMPORTS_PER_SOL });
  const err = bank.run(transaction, accounts.slice(1), false);
  bank.load(STAGEHAND, undefined);
  return { err, accounts };
}

/** A stand-in's call to real programs, in which its own addresses can sign. */
export function invoke(bank: Bank, ...instructions: Instruction[]): void {
  const { err } = runPart(bank, instructions);
  if (err === null) return;
  const error = instructionErrorIn(err)?.[1] ?? 'InsufficientFunds';
  throw new Refusal(error, `A call to another program failed: ${JSON.stringify(err)}`);
}
