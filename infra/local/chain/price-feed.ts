import { PYTH_LAYOUT, SOL_USD_FEED_HEX } from '../../../functions/core/chain/pyth.ts';

const LOCAL_USD_PER_SOL = 150n;

/** Pyth's SOL/USD account, as if it had just been published. */
export function priceFeedData(now: number): Buffer {
  const data = Buffer.alloc(134);
  data[PYTH_LAYOUT.verification] = 1;
  data.write(SOL_USD_FEED_HEX, PYTH_LAYOUT.feed, 'hex');
  data.writeBigInt64LE(LOCAL_USD_PER_SOL * 10n ** 8n, PYTH_LAYOUT.price);
  data.writeBigUInt64LE(10n ** 7n, PYTH_LAYOUT.confidence);
  data.writeInt32LE(-8, PYTH_LAYOUT.exponent);
  data.writeBigInt64LE(BigInt(Math.floor(now / 1_000)), PYTH_LAYOUT.publishTime);
  return data;
}
