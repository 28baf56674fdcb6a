import type { KeyPairSigner } from '@solana/kit';
import { connectSolana, type Solana } from '../core/lambda/solana.ts';
import { readSecret } from '../core/lambda/secrets.ts';
import { LAUNCH_RECORD, type LaunchRecord } from '../core/mind/launch-record.ts';
import type { Store } from '../core/store/store.ts';
import { deriveFeePayer, deriveWallet } from './keys.ts';

/** One mind's books, its keys, and the chain. */
export interface Settler extends Solana {
  store: Store;
  record: LaunchRecord;
  wallet: KeyPairSigner;
  feePayer: KeyPairSigner;
}

export async function openSettler(store: Store): Promise<Settler> {
  const [solana, seed, record] = await Promise.all([
    connectSolana(),
    readSecret('seed'),
    store.read(LAUNCH_RECORD),
  ]);
  const [wallet, feePayer] = await Promise.all([
    deriveWallet(seed, store.mint),
    deriveFeePayer(seed),
  ]);
  if (wallet.address !== record.wallet)
    throw new Error(`The seed no longer derives the wallet ${record.wallet}. Restore the seed.`);
  return { ...solana, store, record, wallet, feePayer };
}
