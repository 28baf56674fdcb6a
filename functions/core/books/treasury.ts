import * as z from 'zod';
import {
  lamports,
  lamportsSchema,
  nanoUsdSchema,
  unsignedSchema,
  type Lamports,
} from '../money.ts';
import type { Doc } from '../store/shelf.ts';
import { intentSchema } from './intent.ts';

const outflowSchema = z.object({ at: z.int(), amountLamports: lamportsSchema });
export type Outflow = z.infer<typeof outflowSchema>;

export const solPriceSchema = z.object({ nanoUsdPerSol: nanoUsdSchema, at: z.int() });
export type SolPrice = z.infer<typeof solPriceSchema>;

const treasurySchema = z.object({
  /** The mind's own SOL, with what its intents hold. */
  treasuryLamports: lamportsSchema,
  /** The purse's share, waiting for a fresh price. */
  unpricedLamports: lamportsSchema,
  /** The purse's share once credited: the keeper's, who pays OpenRouter. */
  owedToKeeperLamports: lamportsSchema,
  incomeLamports: lamportsSchema,
  /** Income that has not yet added up to news. */
  quietIncomeLamports: lamportsSchema,
  /** How much less than these books the chain held, when last read. */
  shortfallLamports: lamportsSchema,
  /** The latest slot booked. No earlier view of the chain is believed. */
  slot: unsignedSchema,
  price: solPriceSchema.optional(),
  /** Credit to the purse, by UTC day, for its 30-day cap. */
  credits: z.array(z.object({ day: z.int(), amountNanoUsd: nanoUsdSchema })),
  /** The last week's moves, by the hour, for the rolling caps. */
  outflows: z.array(outflowSchema),
  /** In order of approval. */
  intents: z.array(intentSchema),
});
export type Treasury = z.infer<typeof treasurySchema>;

export const TREASURY: Doc<Treasury> = {
  table: 'treasury',
  prefix: 'books',
  schema: treasurySchema,
  single: true,
};

export function emptyTreasury(): Treasury {
  const none = lamports(0n);
  return {
    treasuryLamports: none,
    unpricedLamports: none,
    owedToKeeperLamports: none,
    incomeLamports: none,
    quietIncomeLamports: none,
    shortfallLamports: none,
    slot: 0n,
    credits: [],
    outflows: [],
    intents: [],
  };
}

/** What the books say that the wallet holds. */
export function bookedLamports(books: Treasury): Lamports {
  return lamports(books.treasuryLamports + books.unpricedLamports + books.owedToKeeperLamports);
}
