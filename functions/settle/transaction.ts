import {
  getSetComputeUnitLimitInstruction,
  getSetComputeUnitPriceInstruction,
} from '@solana-program/compute-budget';
import { getAddMemoInstruction, LEGACY_MEMO_PROGRAM_ADDRESS_V3 } from '@solana-program/memo';
import { getTransferSolInstruction } from '@solana-program/system';
import {
  appendTransactionMessageInstructions,
  compileTransaction,
  createTransactionMessage,
  getBase64EncodedWireTransaction,
  getSignatureFromTransaction,
  pipe,
  setTransactionMessageFeePayerSigner,
  setTransactionMessageLifetimeUsingBlockhash,
  signTransactionMessageWithSigners,
  type Base64EncodedWireTransaction,
} from '@solana/kit';
import type { Attempt, Intent } from '../core/books/intent.ts';
import { COMPUTE_UNIT_LIMIT, MICRO_LAMPORTS_PER_UNIT } from '../core/chain/fees.ts';
import { inTime } from '../core/chain/rpc.ts';
import type { Approved } from '../core/policy/judge.ts';
import type { Settler } from './settler.ts';

/** Simulates a move and signs it. Undefined when the chain would reject it. */
export async function prepareAttempt(
  { rpc, signer }: Settler,
  move: Approved,
  { id, decisionHash }: Intent,
  minContextSlot: bigint,
): Promise<Attempt | undefined> {
  const { value: lifetime } = await rpc
    .getLatestBlockhash({ commitment: 'finalized', minContextSlot })
    .send(inTime());
  const instructions = [
    getSetComputeUnitLimitInstruction({ units: COMPUTE_UNIT_LIMIT }),
    getSetComputeUnitPriceInstruction({ microLamports: MICRO_LAMPORTS_PER_UNIT }),
    getTransferSolInstruction({
      source: signer,
      destination: move.payee.address,
      amount: move.amountLamports,
    }),
    // Without the id, two like payments under one blockhash would be one transaction.
    getAddMemoInstruction(
      { memo: `tokenminds ${id} ${decisionHash}` },
      { programAddress: LEGACY_MEMO_PROGRAM_ADDRESS_V3 },
    ),
  ];
  const message = pipe(
    createTransactionMessage({ version: 0 }),
    (draft) => setTransactionMessageFeePayerSigner(signer, draft),
    (draft) => setTransactionMessageLifetimeUsingBlockhash(lifetime, draft),
    (draft) => appendTransactionMessageInstructions(instructions, draft),
  );

  // Unsigned, because a node could broadcast signed bytes that we have not stored yet.
  let unsigned: Base64EncodedWireTransaction;
  try {
    unsigned = getBase64EncodedWireTransaction(compileTransaction(message));
  } catch {
    // As when the payee is one of the programs that it calls.
    return undefined;
  }
  const { value: simulation } = await rpc
    .simulateTransaction(unsigned, {
      encoding: 'base64',
      commitment: 'finalized',
      minContextSlot,
      replaceRecentBlockhash: true,
    })
    .send(inTime());
  if (simulation.err) return undefined;

  const signed = await signTransactionMessageWithSigners(message);
  return {
    wireBase64: getBase64EncodedWireTransaction(signed),
    signature: getSignatureFromTransaction(signed),
    lastValidBlockHeight: lifetime.lastValidBlockHeight,
  };
}
