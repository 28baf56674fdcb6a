import type { Address } from '@solana/kit';
import * as z from 'zod';
import { addressSchema } from '../chain/address.ts';

/** What the `minds` command asks of settle, since it never reads the seed itself. */
export const keeperRequestSchema = z.discriminatedUnion('ask', [
  z.object({ ask: z.literal('feePayer') }),
  z.object({ ask: z.literal('mint'), launchId: z.string().max(100) }),
  z.object({ ask: z.literal('wallet'), mint: addressSchema }),
  z.object({ ask: z.literal('countHolders'), mint: addressSchema }),
  z.object({ ask: z.literal('createToken'), mint: addressSchema }),
  z.object({ ask: z.literal('reconcile'), mint: addressSchema, isDryRun: z.boolean() }),
]);
export type KeeperRequest = z.infer<typeof keeperRequestSchema>;

export interface KeeperAnswer {
  address: Address;
}

/** A transaction that the wallet signed and the books lacked. */
export interface Found {
  signature: string;
  intent: string;
  batch: number;
  sentSol: string;
  /** Who gained most. */
  to?: Address;
  lostTokens?: string;
  /** Why it cannot be entered. Nothing after it is entered either. */
  refusal?: string;
}

export interface Reconciled {
  found: Found[];
  /** False when time ran out or a move was in flight: ask again. */
  isDone: boolean;
}
