import { hkdfSync } from 'node:crypto';
import {
  createKeyPairSignerFromPrivateKeyBytes,
  type Address,
  type KeyPairSigner,
} from '@solana/kit';

// Change anything here and every treasury is lost. The seed and the mint are enough to recover one.

function derive(seed: string, purpose: string): Promise<KeyPairSigner> {
  return createKeyPairSignerFromPrivateKeyBytes(
    new Uint8Array(hkdfSync('sha256', seed, 'tokenminds', purpose, 32)),
  );
}

export const deriveWallet = (seed: string, mint: Address): Promise<KeyPairSigner> =>
  derive(seed, `wallet/${mint}`);

/** The same launch gives the same mint, so a launch that is run again cannot make a second token. */
export const deriveMint = (seed: string, launchId: string): Promise<KeyPairSigner> =>
  derive(seed, `mint/${launchId}`);

/** The keeper funds it, and it pays for the platform's own moves. */
export const deriveFeePayer = (seed: string): Promise<KeyPairSigner> => derive(seed, 'fee-payer');
