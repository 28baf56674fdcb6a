/** Enough for a few launches and a thousand claims. */
export const FEE_PAYER_TARGET_LAMPORTS = 100_000_000n;
/** A launch pays about 0.01 SOL in rent. */
export const FEE_PAYER_LEAST_LAMPORTS = 20_000_000n;
