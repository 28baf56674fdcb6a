import * as z from 'zod';
import {
  lamports,
  lamportsSchema,
  nanoUsdSchema,
  tokenUnits,
  tokenUnitsSchema,
  unsignedSchema,
  type Lamports,
} from '../money.ts';
import type { Doc } from '../store/shelf.ts';
import { intentSchema, reservesSchema } from './intent.ts';

const outflowSchema = z.object({
  at: z.int(),
  lamports: unsignedSchema,
  payLamports: unsignedSchema,
  tokens: unsignedSchema,
});
export type Outflow = z.infer<typeof outflowSchema>;

const solPriceSchema = z.object({ nanoUsdPerSol: nanoUsdSchema, at: z.int() });
export type SolPrice = z.infer<typeof solPriceSchema>;

/** A place in the wallet's history. */
const markSchema = z.object({ signature: z.string(), slot: unsignedSchema });
export type Mark = z.infer<typeof markSchema>;

export const treasurySchema = z.object({
  /** The mind's own SOL, with what its intents hold. */
  treasuryLamports: lamportsSchema,
  /** The purse's share, waiting for a fresh price. */
  unpricedLamports: lamportsSchema,
  /** The purse's share once credited: the keeper's, who pays OpenRouter. */
  owedToKeeperLamports: lamportsSchema,
  incomeLamports: lamportsSchema,
  /** Income that has not yet added up to news. */
  quietIncomeLamports: lamportsSchema,
  tokens: tokenUnitsSchema,
  tokenDecimals: z.int(),
  /** How much less than these books the chain held, when last read. */
  shortfallLamports: lamportsSchema,
  shortfallTokens: tokenUnitsSchema,
  /** The latest slot booked. No earlier view of the chain is believed. */
  slot: unsignedSchema,
  /** All that the wallet signed up to here is in these books. */
  matchedTo: markSchema.optional(),
  /** When a later transaction of ours was found, as after a restore. Nothing signs until it is entered. */
  unmatchedAt: z.int().optional(),
  price: solPriceSchema.optional(),
  /** Where the token trades, if it does. */
  market: z
    .object({ at: z.int(), venue: z.enum(['curve', 'pool']), reserves: reservesSchema })
    .optional(),
  creatorChangedAt: z.int().optional(),
  /** Credit to the purse, by UTC day, for its 30-day cap. */
  credits: z.array(z.object({ day: z.int(), amountNanoUsd: nanoUsdSchema })),
  /** The last week's moves, by the hour, for the rolling caps. */
  outflows: z.array(outflowSchema),
  /** When each kind of move was last made, for the cooldown. */
  lastMoves: z.record(z.string(), z.int()),
  /** When the two stored snapshots of holders were taken, and when the next is due. */
  snapshots: z.object({
    takenAt: z.tuple([z.int(), z.int()]),
    dueAt: z.int(),
    /** The newer is from before a wind-down was announced, and its first reward goes by it. */
    isPinned: z.boolean(),
  }),
  /** How many moves the platform has made, which numbers the next. */
  platformMoves: z.int(),
  /** When settle last found nothing more to do. */
  settledAt: z.int().optional(),
  /** Settle works on the first. */
  intents: z.array(intentSchema),
});
export type Treasury = z.infer<typeof treasurySchema>;

export const TREASURY: Doc<Treasury> = {
  table: 'treasury',
  prefix: 'books',
  schema: treasurySchema,
  single: true,
};

export function emptyTreasury(tokenDecimals: number): Treasury {
  const none = lamports(0n);
  return {
    treasuryLamports: none,
    unpricedLamports: none,
    owedToKeeperLamports: none,
    incomeLamports: none,
    quietIncomeLamports: none,
    tokens: tokenUnits(0n),
    tokenDecimals,
    shortfallLamports: none,
    shortfallTokens: tokenUnits(0n),
    slot: 0n,
    credits: [],
    outflows: [],
    lastMoves: {},
    snapshots: { takenAt: [0, 0], dueAt: 0, isPinned: false },
    platformMoves: 0,
    intents: [],
  };
}

/** What the books say that the wallet holds. */
export function bookedLamports(books: Treasury): Lamports {
  return lamports(books.treasuryLamports + books.unpricedLamports + books.owedToKeeperLamports);
}

export const isShort = (books: Treasury): boolean =>
  books.shortfallLamports > 0n || books.shortfallTokens > 0n || books.unmatchedAt !== undefined;
