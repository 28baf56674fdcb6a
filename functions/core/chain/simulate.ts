import {
  getSetComputeUnitLimitInstruction,
  getSetComputeUnitPriceInstruction,
} from '@solana-program/compute-budget';
import { getAddMemoInstruction, LEGACY_MEMO_PROGRAM_ADDRESS_V3 } from '@solana-program/memo';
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
} from '@solana/kit';
import type {
  Address,
  Base64EncodedWireTransaction,
  Instruction,
  TransactionSigner,
} from '@solana/kit';
import { accountsFrom, assertNoOlder } from './accounts.ts';
import { BASE_COMPUTE_UNITS, MICRO_LAMPORTS_PER_UNIT } from './fees.ts';
import { inTime, type SolanaRpc } from './rpc.ts';
import type { Accounts } from './token.ts';

export interface Draft {
  payer: TransactionSigner;
  instructions: readonly Instruction[];
  memo: string;
  extraUnits?: number;
  /** Leaves the compute budget to the chain's default, for a transaction with no bytes to spare. */
  isCrowded?: boolean;
  /** Accounts whose state after it is wanted. */
  watched?: readonly Address[];
  leastSlot?: bigint;
}

export interface Signed {
  wireBase64: string;
  signature: string;
  lastValidBlockHeight: bigint;
}

/** `error` is outside text, for logs and the keeper alone. */
export type Simulation = { error: string } | { after: Accounts; sign: () => Promise<Signed> };

/** Simulates unsigned, because a node could broadcast signed bytes that have not been stored yet. */
export async function simulate(rpc: SolanaRpc, draft: Draft): Promise<Simulation> {
  const { payer, memo, extraUnits = 0, watched = [], leastSlot: minContextSlot } = draft;
  const { context, value: lifetime } = await rpc
    .getLatestBlockhash({ commitment: 'finalized', minContextSlot })
    .send(inTime());
  // An old blockhash could give the very bytes of an attempt that has already failed or expired.
  assertNoOlder(context.slot, minContextSlot ?? 0n);
  const budget = [
    getSetComputeUnitLimitInstruction({ units: BASE_COMPUTE_UNITS + extraUnits }),
    getSetComputeUnitPriceInstruction({ microLamports: MICRO_LAMPORTS_PER_UNIT }),
  ];
  const instructions = [
    ...(draft.isCrowded ? [] : budget),
    ...draft.instructions,
    getAddMemoInstruction({ memo }, { programAddress: LEGACY_MEMO_PROGRAM_ADDRESS_V3 }),
  ];
  const message = pipe(
    createTransactionMessage({ version: 0 }),
    (partial) => setTransactionMessageFeePayerSigner(payer, partial),
    (partial) => setTransactionMessageLifetimeUsingBlockhash(lifetime, partial),
    (partial) => appendTransactionMessageInstructions(instructions, partial),
  );
  let unsigned: Base64EncodedWireTransaction;
  try {
    unsigned = getBase64EncodedWireTransaction(compileTransaction(message));
  } catch (error) {
    // As when a recipient is one of the programs that it calls.
    return { error: (error as Error).message };
  }

  const accounts = { addresses: [...watched], encoding: 'base64' } as const;
  const { value } = await rpc
    .simulateTransaction(unsigned, {
      encoding: 'base64',
      commitment: 'finalized',
      minContextSlot,
      replaceRecentBlockhash: true,
      accounts,
    })
    .send(inTime());
  if (value.err) {
    const code = JSON.stringify(value.err, (_, part: unknown) =>
      typeof part === 'bigint' ? Number(part) : part,
    );
    return {
      error: [code, value.logs?.findLast((line) => /error|insufficient/i.test(line))]
        .filter(Boolean)
        .join(' '),
    };
  }
  return {
    after: accountsFrom(watched, value.accounts ?? []),
    async sign() {
      const signed = await signTransactionMessageWithSigners(message);
      const { lastValidBlockHeight } = lifetime;
      return {
        wireBase64: getBase64EncodedWireTransaction(signed),
        signature: getSignatureFromTransaction(signed),
        lastValidBlockHeight,
      };
    },
  };
}
