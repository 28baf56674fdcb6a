import { hkdfSync } from 'node:crypto';
import {
  createKeyPairSignerFromPrivateKeyBytes,
  type Address,
  type KeyPairSigner,
} from '@solana/kit';

/** Change anything here and every treasury is lost. The seed and the mint are enough to recover one. */
export function deriveWallet(seed: string, mint: Address): Promise<KeyPairSigner> {
  const privateKey = hkdfSync('sha256', seed, 'tokenminds', `wallet/${mint}`, 32);
  return createKeyPairSignerFromPrivateKeyBytes(new Uint8Array(privateKey));
}
