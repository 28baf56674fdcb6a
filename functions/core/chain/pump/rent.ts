import type { Address } from '@solana/kit';
import type { Accounts } from '../token.ts';

export const RENT_SYSVAR = 'SysvarRent111111111111111111111111111111111' as Address;

/** Every account is charged for this much besides its data. */
export const ACCOUNT_OVERHEAD_BYTES = 128;

/** The least that an account of this size must hold. The rate changes, so it is read and never assumed. */
export function rentExempt(accounts: Accounts, bytes: number | bigint): bigint {
  const sysvar = accounts.get(RENT_SYSVAR)?.data;
  if (!sysvar) throw new Error('The rent sysvar is not among the accounts that were read.');
  const lamportsPerByte =
    sysvar.length < 16 ? NaN : Number(sysvar.readBigUInt64LE(0)) * sysvar.readDoubleLE(8);
  if (!(lamportsPerByte >= 0 && lamportsPerByte < 2 ** 32))
    throw new Error('The rent sysvar has an unknown layout.');
  return BigInt(Math.floor((ACCOUNT_OVERHEAD_BYTES + Number(bytes)) * lamportsPerByte));
}
