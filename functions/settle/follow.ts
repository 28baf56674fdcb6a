import { setTimeout as sleep } from 'node:timers/promises';
import { getCompiledTransactionMessageDecoder, getTransactionDecoder } from '@solana/kit';
import type { Address, Base64EncodedWireTransaction, Signature, TokenBalance } from '@solana/kit';
import type { Coin } from '../core/chain/pump/addresses.ts';
import { inTime, type SolanaRpc } from '../core/chain/rpc.ts';
import type { Signed } from '../core/chain/simulate.ts';
import { changesOf, tokenChanges, type Balances, type Changes } from '../core/chain/taken.ts';
import { logger } from '../core/lambda/telemetry.ts';
import { SECOND_MS } from '../core/time.ts';

/** Enough for one more round, even if its requests are slow. */
export const CLOSING_MS = 45 * SECOND_MS;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2 * SECOND_MS;

/** A final transaction. Its effects are read from balances, never from logs, which a memo can forge. */
export interface Landing {
  signature: string;
  slot: bigint;
  feeLamports: bigint;
  failed: boolean;
  changes: Changes;
  lamportsBefore(account: Address): bigint;
  tokensBefore(tokenAccount: Address): bigint;
  lamportsGained(account: Address): bigint;
  tokensGained(tokenAccount: Address): bigint;
  givesTokensAway(coin: Coin): boolean;
}

/** `sinceSlot` is no later than the signing. Without it, a node's short memory is taken for an expiry. */
export async function followToEnd(
  rpc: SolanaRpc,
  signed: Signed,
  deadline: number,
  sinceSlot?: bigint,
): Promise<Landing | 'pending' | 'expired'> {
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    const fate = await sendAndLook(rpc, signed);
    if (fate === 'expired' && sinceSlot !== undefined) await assertHistorySince(rpc, sinceSlot);
    if (fate !== 'pending' || Date.now() > deadline - CLOSING_MS) return fate;
    await sleep(pauseMs);
  }
}

/** A node with no archive keeps a day or two, and has no record of what landed before that. */
async function assertHistorySince(rpc: SolanaRpc, slot: bigint): Promise<void> {
  const firstSlot = await rpc.getFirstAvailableBlock().send(inTime());
  if (firstSlot > slot)
    throw new Error(
      `The RPC node's history begins at slot ${firstSlot}, so it cannot tell what became of a transaction from slot ${slot}. Set an RPC with a longer history.`,
    );
}

/** Sends the same bytes, which is safe any number of times, and reports what became of them. */
async function sendAndLook(
  rpc: SolanaRpc,
  signed: Signed,
): Promise<Landing | 'pending' | 'expired'> {
  const signature = signed.signature as Signature;
  await rpc
    .sendTransaction(signed.wireBase64 as Base64EncodedWireTransaction, {
      encoding: 'base64',
      skipPreflight: true,
    })
    .send(inTime())
    // An error here says nothing: the bytes may have gone out all the same.
    .catch((error: unknown) => logger.warn('Sending failed', { signature, error }));

  // The order is the proof: first a finalized height, then a search by a node at least that far on.
  const finalized = await rpc.getEpochInfo({ commitment: 'finalized' }).send(inTime());
  const { context, value: statuses } = await rpc
    .getSignatureStatuses([signature], { searchTransactionHistory: true })
    .send(inTime());
  if (statuses[0] === null) {
    const isProven =
      finalized.blockHeight > signed.lastValidBlockHeight && context.slot >= finalized.absoluteSlot;
    return isProven ? 'expired' : 'pending';
  }
  return statuses[0]?.confirmationStatus === 'finalized' ? readLanding(rpc, signed) : 'pending';
}

async function readLanding(
  rpc: SolanaRpc,
  { signature, wireBase64 }: Signed,
): Promise<Landing | 'pending'> {
  const landed = await fetchLanded(rpc, signature);
  return landed ? landingOf(signature, landed, wireBase64) : 'pending';
}

interface Landed {
  slot: bigint;
  wireBase64: string;
  meta: Balances & {
    err: unknown;
    fee: bigint;
  };
}

export async function fetchLanded(rpc: SolanaRpc, signature: string): Promise<Landed | undefined> {
  const landed = await rpc
    .getTransaction(signature as Signature, {
      commitment: 'finalized',
      encoding: 'base64',
      maxSupportedTransactionVersion: 1,
    })
    .send(inTime());
  if (!landed?.meta) return undefined;
  return { slot: landed.slot, wireBase64: landed.transaction[0], meta: landed.meta };
}

export function landingOf(signature: string, { meta, slot }: Landed, wireBase64: string): Landing {
  const { messageBytes } = getTransactionDecoder().decode(Buffer.from(wireBase64, 'base64'));
  const { staticAccounts } = getCompiledTransactionMessageDecoder().decode(messageBytes);
  const changes = changesOf(staticAccounts, meta);
  const tokensIn = (balances: readonly TokenBalance[] | undefined, account: Address): bigint =>
    BigInt(
      balances?.find(({ accountIndex }) => staticAccounts[accountIndex] === account)?.uiTokenAmount
        .amount ?? 0,
    );
  return {
    signature,
    slot,
    feeLamports: meta.fee,
    failed: meta.err !== null,
    changes,
    lamportsBefore: (account) => meta.preBalances[staticAccounts.indexOf(account)] ?? 0n,
    tokensBefore: (account) => tokensIn(meta.preTokenBalances, account),
    lamportsGained: (account) => changes.get(account) ?? 0n,
    tokensGained: (account) =>
      tokensIn(meta.postTokenBalances, account) - tokensIn(meta.preTokenBalances, account),
    givesTokensAway: (coin) => tokenChanges(coin, changes, meta).others > 0n,
  };
}
