import { getBase58Encoder, isAddress, type Address } from '@solana/kit';
import type { ChainAccount } from './bank.ts';

export interface DataSlice {
  offset: number;
  length: number;
}

export interface AccountFilter {
  dataSize?: number;
  memcmp?: { offset: number; bytes: string; encoding?: 'base58' | 'base64' };
}

const MOST_FILTERS = 4;

export function checkedAddress(text: string): Address {
  if (!isAddress(text)) throw new Error('Invalid param: not an address');
  return text;
}

export function accountJson(account: ChainAccount | undefined, slice?: DataSlice): object | null {
  if (!account) return null;
  const { lamports, owner, data, executable = false } = account;
  const shown = slice ? data.subarray(slice.offset, slice.offset + slice.length) : data;
  const encoded = [shown.toString('base64'), 'base64'];
  return { lamports, owner, data: encoded, executable, rentEpoch: 0, space: data.length };
}

export function matcherOf(filters: AccountFilter[]): (data: Buffer) => boolean {
  if (filters.length > MOST_FILTERS)
    throw new Error(`Too many filters provided; max ${MOST_FILTERS}`);
  const tests = filters.map(({ dataSize, memcmp }): ((data: Buffer) => boolean) => {
    if (dataSize !== undefined) return (data) => data.length === dataSize;
    if (!memcmp) throw new Error('Invalid param: unknown filter');
    const { offset, bytes, encoding } = memcmp;
    const wanted =
      encoding === 'base64'
        ? Buffer.from(bytes, 'base64')
        : Buffer.from(getBase58Encoder().encode(bytes));
    return (data) => wanted.equals(data.subarray(offset, offset + wanted.length));
  });
  return (data) => tests.every((test) => test(data));
}
