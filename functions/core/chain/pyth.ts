import type { Address } from '@solana/kit';
import type { SolPrice } from '../books/treasury.ts';
import { nanoUsd } from '../money.ts';
import { SECOND_MS } from '../time.ts';

export const PYTH_SOL_USD = '7UVimffxr9ow1uXYxsr4LHAcV58mLzhmwaeKvJ1pjLiE' as Address;
export const PYTH_RECEIVER = 'rec5EKMGg6MxZYaMdyBfgwp4d5rB9T1VQH5pJv5LtFJ' as Address;
export const SOL_USD_FEED_HEX = 'ef0d8b6fda2ceba41da15d4095d1da392a0d2f8ed0c6c7bc0f4cfac8c280b56d';

/** Offsets in a fully verified `PriceUpdateV2`. */
export const PYTH_LAYOUT = {
  verification: 40,
  feed: 41,
  price: 73,
  confidence: 81,
  exponent: 89,
  publishTime: 93,
  end: 101,
} as const;

const OLDEST_PRICE_MS = 180 * SECOND_MS;
const WIDEST_CONFIDENCE_PERCENT = 2n;

/** SOL's price, unless the account is not Pyth's or the price is stale or unsure. */
export function decodeSolPrice(owner: Address, data: Buffer, now: number): SolPrice | undefined {
  if (owner !== PYTH_RECEIVER || data.length < PYTH_LAYOUT.end) return undefined;
  const feed = data.toString('hex', PYTH_LAYOUT.feed, PYTH_LAYOUT.price);
  if (data[PYTH_LAYOUT.verification] !== 1 || feed !== SOL_USD_FEED_HEX) return undefined;

  const price = data.readBigInt64LE(PYTH_LAYOUT.price);
  const confidence = data.readBigUInt64LE(PYTH_LAYOUT.confidence);
  const exponent = data.readInt32LE(PYTH_LAYOUT.exponent);
  const at = Number(data.readBigInt64LE(PYTH_LAYOUT.publishTime)) * SECOND_MS;
  if (Math.abs(now - at) > OLDEST_PRICE_MS || exponent > 0 || exponent < -18) return undefined;
  if (confidence * 100n > price * WIDEST_CONFIDENCE_PERCENT) return undefined;

  const nanoUsdPerSol = (price * 10n ** 9n) / 10n ** BigInt(-exponent);
  return nanoUsdPerSol > 0n ? { nanoUsdPerSol: nanoUsd(nanoUsdPerSol), at } : undefined;
}
