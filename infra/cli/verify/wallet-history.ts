import type { Signature } from '@solana/kit';
import { readWire, signaturesOf } from '../../../functions/core/chain/history.ts';
import type { Coin } from '../../../functions/core/chain/pump/addresses.ts';
import { inTime, type SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import {
  changesOf,
  takenFrom,
  tokenChanges,
  type Taken,
} from '../../../functions/core/chain/taken.ts';
import { patiently } from '../audit/patiently.ts';

const AT_ONCE = 8;

/** What one final transaction did to the wallet, from its balances alone. */
export interface Effect {
  signature: string;
  slot: bigint;
  at: number | undefined;
  failed: boolean;
  isSigned: boolean;
  memos: string[];
  lamports: bigint;
  wrappedLamports: bigint;
  tokens: bigint;
  /** Tokens left the wallet and were not burned. */
  tokensToOthers: boolean;
  /** If the wallet paid it. */
  feeLamports: bigint;
  taken: Taken;
}

export function askRpc<Result>(ask: () => Promise<Result>): Promise<Result> {
  return patiently(ask).catch((cause: unknown) => {
    throw new Error('The Solana RPC failed. Give another with --rpc.', { cause });
  });
}

/** Adds to `effects` each transaction of the wallet that it lacks. */
export async function readHistory(
  rpc: SolanaRpc,
  coin: Coin,
  effects: Map<string, Effect>,
  onProgress: (read: number, all: number) => void,
): Promise<void> {
  // A delegate can empty a token account in a transaction that does not name its owner.
  const signatures = new Set<Signature>();
  for (const address of [coin.wallet, coin.walletTokens, coin.walletWrappedSol]) {
    await askRpc(async () => {
      for await (const { signature } of signaturesOf(rpc, address)) signatures.add(signature);
    });
  }
  const unread = [...signatures].filter((signature) => !effects.has(signature));
  const read = async (): Promise<void> => {
    for (let signature = unread.pop(); signature; signature = unread.pop()) {
      effects.set(signature, await readEffect(rpc, coin, signature));
      onProgress(effects.size, signatures.size);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, read)).finally(() => unread.splice(0));
}

async function readEffect(rpc: SolanaRpc, coin: Coin, signature: Signature): Promise<Effect> {
  const landed = await askRpc(() =>
    rpc
      .getTransaction(signature, {
        commitment: 'finalized',
        encoding: 'base64',
        maxSupportedTransactionVersion: 1,
      })
      .send(inTime()),
  );
  if (!landed?.meta)
    throw new Error(`The RPC lists ${signature} and cannot show it. Give one with full history.`);
  const { meta, transaction, slot, blockTime } = landed;
  const { accounts: named, signers, memos } = readWire(transaction[0]);
  const changes = changesOf(named, meta);
  const tokens = tokenChanges(coin, changes, meta);
  return {
    signature,
    slot,
    at: blockTime ? Number(blockTime) * 1_000 : undefined,
    failed: meta.err !== null,
    isSigned: signers.includes(coin.wallet),
    memos,
    lamports: changes.get(coin.wallet) ?? 0n,
    wrappedLamports: changes.get(coin.walletWrappedSol) ?? 0n,
    tokens: tokens.own,
    tokensToOthers: tokens.others > 0n,
    feeLamports: signers[0] === coin.wallet ? meta.fee : 0n,
    taken: takenFrom(coin, changes, meta.fee),
  };
}
