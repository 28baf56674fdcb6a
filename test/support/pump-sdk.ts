import { createRequire } from 'node:module';
import { isSignerRole, isWritableRole } from '@solana/kit';

// The curve's SDK fails when it is imported as an ES module.
const require = createRequire(import.meta.url);
export const curveSdk = require('@pump-fun/pump-sdk');
export const poolSdk = require('@pump-fun/pump-swap-sdk');

const requireAsSdk = createRequire(require.resolve('@pump-fun/pump-sdk'));
const { PublicKey } = requireAsSdk('@solana/web3.js');
const BN = requireAsSdk('bn.js');
export const splToken = requireAsSdk('@solana/spl-token');

export const key = (address) => new PublicKey(address);
export const bn = (amount) => new BN(String(amount));
export const big = (amount) => BigInt(amount.toString());
export const info = (account) => (account ? { ...account, owner: key(account.owner) } : null);

/** One shape for our instructions and the SDKs', so that they can be compared. */
export function plain(instruction) {
  const accounts = instruction.keys
    ? instruction.keys.map((meta) => [meta.pubkey.toBase58(), meta.isWritable, meta.isSigner])
    : instruction.accounts.map((meta) => [
        meta.address,
        isWritableRole(meta.role),
        isSignerRole(meta.role),
      ]);
  const program = instruction.programAddress ?? instruction.programId.toBase58();
  return { program, accounts, data: Buffer.from(instruction.data).toString('hex') };
}
