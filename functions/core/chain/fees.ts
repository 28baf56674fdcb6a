import { lamports, type Lamports } from '../money.ts';

const SIGNATURE_FEE_LAMPORTS = 5_000n;

/** A transfer and its memo, with room to spare. */
export const COMPUTE_UNIT_LIMIT = 100_000;
export const MICRO_LAMPORTS_PER_UNIT = 50_000n;

/** Fixed, so that policy can hold it with the move and no RPC node can talk it up. */
export const MOVE_FEE_LAMPORTS: Lamports = lamports(
  SIGNATURE_FEE_LAMPORTS + (BigInt(COMPUTE_UNIT_LIMIT) * MICRO_LAMPORTS_PER_UNIT) / 1_000_000n,
);
