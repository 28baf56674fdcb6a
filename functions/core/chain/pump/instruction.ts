import {
  AccountRole,
  type AccountMeta,
  type AccountSignerMeta,
  type Address,
  type Instruction,
  type ReadonlyUint8Array,
  type TransactionSigner,
} from '@solana/kit';

export const reads = (address: Address): AccountMeta => ({ address, role: AccountRole.READONLY });
export const writes = (address: Address): AccountMeta => ({ address, role: AccountRole.WRITABLE });
export const signs = (signer: TransactionSigner): AccountSignerMeta => ({
  address: signer.address,
  role: AccountRole.WRITABLE_SIGNER,
  signer,
});

export function pumpInstruction(
  programAddress: Address,
  discriminatorHex: string,
  accounts: AccountMeta[],
  args: ReadonlyUint8Array = new Uint8Array(),
): Instruction {
  const data = Uint8Array.from([...Buffer.from(discriminatorHex, 'hex'), ...args]);
  return { programAddress, accounts, data };
}
