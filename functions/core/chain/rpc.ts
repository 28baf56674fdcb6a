import type { Rpc, SolanaRpcApiMainnet } from '@solana/kit';
import { SECOND_MS } from '../time.ts';

export type SolanaRpc = Rpc<SolanaRpcApiMainnet>;

const RPC_TIMEOUT_MS = 10 * SECOND_MS;

export function inTime(): { abortSignal: AbortSignal } {
  return { abortSignal: AbortSignal.timeout(RPC_TIMEOUT_MS) };
}
