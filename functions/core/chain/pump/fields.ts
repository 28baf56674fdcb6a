import { getAddressDecoder, getI128Decoder, getU128Decoder, type Address } from '@solana/kit';
import type { ChainAccount } from '../token.ts';

/** Each reads the field at an offset. */
export interface Fields {
  flag(offset: number): boolean;
  u32(offset: number): number;
  u64(offset: number): bigint;
  u128(offset: number): bigint;
  i128(offset: number): bigint;
  address(offset: number): Address;
}

/**
 * The fields of an account, if `program` owns it and it is of this kind. Upgrades add fields at the
 * end without growing old accounts, so whatever lies past the end is zero.
 */
export function fieldsOf(
  account: ChainAccount | undefined,
  program: Address,
  discriminatorHex: string,
): Fields | undefined {
  if (account?.owner !== program) return undefined;
  if (account.data.toString('hex', 0, 8) !== discriminatorHex) return undefined;
  const at = (offset: number, bytes: number): Buffer => {
    const field = Buffer.alloc(bytes);
    field.set(account.data.subarray(offset, offset + bytes));
    return field;
  };
  return {
    flag: (offset) => at(offset, 1)[0] !== 0,
    u32: (offset) => at(offset, 4).readUInt32LE(),
    u64: (offset) => at(offset, 8).readBigUInt64LE(),
    u128: (offset) => getU128Decoder().decode(at(offset, 16)),
    i128: (offset) => getI128Decoder().decode(at(offset, 16)),
    address: (offset) => getAddressDecoder().decode(at(offset, 32)),
  };
}
