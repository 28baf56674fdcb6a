import type { KeyPairSigner } from '@solana/kit';
import type { SolanaRpc } from '../core/chain/rpc.ts';
import type { Store } from '../core/store/store.ts';

/** One mind's books, its key, and the chain. */
export interface Settler {
  store: Store;
  rpc: SolanaRpc;
  signer: KeyPairSigner;
}
