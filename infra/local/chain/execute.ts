import { COMPUTE_BUDGET_PROGRAM_ADDRESS } from '@solana-program/compute-budget';
import {
  getCompiledTransactionMessageDecoder,
  getCompiledTransactionMessageEncoder,
  getInstructionsFromCompiledTransactionMessage,
  getTransactionDecoder,
  type Address,
  type Instruction,
  type Transaction,
  type TransactionMessageBytes,
} from '@solana/kit';
import type { Bank } from './bank.ts';
import { instructionErrorIn, Refusal, type TransactionError } from './errors.ts';
import { runPart } from './invoke.ts';
import { isPumpProgram, runPumpInstruction } from './pump/programs.ts';

export interface Decoded {
  transaction: Transaction;
  message: ReturnType<ReturnType<typeof getCompiledTransactionMessageDecoder>['decode']>;
}

const messageDecoder = getCompiledTransactionMessageDecoder();

export function decodeTransaction(wire: Buffer): Decoded {
  const transaction = getTransactionDecoder().decode(wire);
  return { transaction, message: messageDecoder.decode(transaction.messageBytes) };
}

/** All or nothing, but for the fee. A transaction that cannot land changes nothing at all. */
export function execute(bank: Bank, decoded: Decoded, verify: boolean): TransactionError | null {
  const { transaction, message } = decoded;
  const accounts = message.staticAccounts;
  if (message.version === 1 || !accounts.some(isPumpProgram))
    return bank.run(transaction, accounts, verify);
  if (verify && !bank.isSigned(transaction)) return 'SignatureFailure';

  // With only its compute budget left in it, litesvm charges the transaction's true fee.
  const budget = message.instructions.filter(
    ({ programAddressIndex }) => accounts[programAddressIndex] === COMPUTE_BUDGET_PROGRAM_ADDRESS,
  );
  const bytes = getCompiledTransactionMessageEncoder().encode({ ...message, instructions: budget });
  const feeOnly = { ...transaction, messageBytes: bytes as TransactionMessageBytes };
  const instructions = getInstructionsFromCompiledTransactionMessage(message);
  const unpaid = bank.run(feeOnly, accounts, false);
  if (unpaid !== null) return unpaid;

  const feePayer = accounts[0]!;
  const afterFee = bank.get(feePayer);
  for (const [index, instruction] of instructions.entries()) {
    const err = runInstruction(bank, instruction, index, accounts);
    if (err === null) continue;
    bank.undo();
    bank.put(feePayer, afterFee);
    return err;
  }
  return null;
}

/** Stricter than a validator in one way: accounts must hold their rent after every instruction. */
function runInstruction(
  bank: Bank,
  instruction: Instruction,
  index: number,
  accounts: readonly Address[],
): TransactionError | null {
  if (instruction.programAddress === COMPUTE_BUDGET_PROGRAM_ADDRESS) return null;
  if (isPumpProgram(instruction.programAddress)) return runStandIn(bank, instruction, index);

  const { err, accounts: partAccounts } = runPart(bank, [instruction]);
  if (err === null || typeof err === 'string') return err;
  const inInstruction = instructionErrorIn(err);
  if (inInstruction) return { InstructionError: [index, inInstruction[1]] };
  const short = 'InsufficientFundsForRent' in err ? err.InsufficientFundsForRent : undefined;
  if (typeof short !== 'object') return err;
  const account_index = accounts.indexOf(partAccounts[short.account_index]!);
  return { InsufficientFundsForRent: { account_index } };
}

function runStandIn(bank: Bank, instruction: Instruction, index: number): TransactionError | null {
  const program = instruction.programAddress;
  bank.log(`Program ${program} invoke [1]`);
  try {
    runPumpInstruction(bank, instruction);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    bank.log(`Program ${program} failed: ${error.message}`);
    return { InstructionError: [index, error.error] };
  }
  bank.log(`Program ${program} success`);
  return null;
}
