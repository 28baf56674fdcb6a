import type { Base64EncodedWireTransaction, Signature } from '@solana/kit';
import type { Attempt } from '../core/books/intent.ts';
import { inTime, type SolanaRpc } from '../core/chain/rpc.ts';
import { logger } from '../core/lambda/telemetry.ts';
import { lamports, type Lamports } from '../core/money.ts';

export interface Landing {
  signature: string;
  slot: bigint;
  feeLamports: Lamports;
  failed: boolean;
}

/** Sends the stored bytes, which is safe any number of times, and reports what became of them. */
export async function sendAndFollow(
  rpc: SolanaRpc,
  attempt: Attempt,
): Promise<Landing | 'pending' | 'expired'> {
  const signature = attempt.signature as Signature;
  await rpc
    .sendTransaction(attempt.wireBase64 as Base64EncodedWireTransaction, {
      encoding: 'base64',
      skipPreflight: true,
    })
    .send(inTime())
    // An error here says nothing: the bytes may have gone out all the same.
    .catch((error: unknown) => logger.warn('Sending failed', { signature, error }));

  // The order is the proof: first a finalized height, then a search by a node at least that far on.
  const finalized = await rpc.getEpochInfo({ commitment: 'finalized' }).send(inTime());
  const {
    context,
    value: [status],
  } = await rpc
    .getSignatureStatuses([signature], { searchTransactionHistory: true })
    .send(inTime());
  if (status === null) {
    const isProven =
      finalized.blockHeight > attempt.lastValidBlockHeight &&
      context.slot >= finalized.absoluteSlot;
    return isProven ? 'expired' : 'pending';
  }
  if (status?.confirmationStatus !== 'finalized') return 'pending';

  const landed = await rpc
    .getTransaction(signature, {
      commitment: 'finalized',
      encoding: 'base64',
      maxSupportedTransactionVersion: 1,
    })
    .send(inTime());
  if (!landed?.meta) return 'pending';
  return {
    signature,
    slot: landed.slot,
    feeLamports: lamports(landed.meta.fee),
    failed: landed.meta.err !== null,
  };
}
