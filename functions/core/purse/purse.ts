import * as z from 'zod';
import { errandModeSchema, WAITS, type WaitReason } from '../errands/modes.ts';
import { MEMORY_ID } from '../memory/memory.ts';
import { nanoUsd, nanoUsdSchema, sum, type NanoUsd } from '../money.ts';
import type { Doc } from '../store/shelf.ts';
import { BRAINSTEM_VERSION } from '../thinking/brainstem.ts';
import { STALLS, type StallReason } from './stalls.ts';

/** COMMIT first: it always has the right of way. */
export const ZONES = ['commit', 'research'] as const;
export const zoneSchema = z.enum(ZONES);
export type Zone = z.infer<typeof zoneSchema>;

export const tickReasonSchema = z.enum(['woke', 'note', 'income', 'report', 'retry', 'explore']);
export type TickReason = z.infer<typeof tickReasonSchema>;

export const generationIdSchema = z.string().regex(/^[\w-]{1,100}$/);

/** The worst case of one model call, set aside until its cost is known. */
const holdSchema = z.object({
  /** Zero for an errand's. */
  tick: z.int(),
  errand: z.int().optional(),
  isSearch: z.boolean().optional(),
  call: z.int(),
  at: z.int(),
  amountNanoUsd: nanoUsdSchema,
  generationId: generationIdSchema.optional(),
});
export type Hold = z.infer<typeof holdSchema>;

const stallSchema = z.object({
  reason: z.enum(Object.keys(STALLS) as StallReason[]),
  since: z.int(),
  failures: z.int(),
  retryAt: z.int(),
});
export type Stall = z.infer<typeof stallSchema>;

/** A tick that wake asked for and that has not ended. Its ceiling holds across redeliveries. */
const openTickSchema = z.object({
  reason: tickReasonSchema,
  calledAt: z.int(),
  calls: z.int(),
  spentNanoUsd: nanoUsdSchema,
});
export type OpenTick = z.infer<typeof openTickSchema>;

export const accountSchema = z.object({
  /** What is held is still part of the balance. */
  balanceNanoUsd: nanoUsdSchema,
  holds: z.array(holdSchema),
  awake: z.boolean(),
  /** The call that it could not cover when it fell asleep. */
  neededNanoUsd: nanoUsdSchema,
  /** Awake, and yet to think since. */
  justWoke: z.boolean(),
  pace: z.object({ reserveNanoUsd: nanoUsdSchema, since: z.int() }),
  today: z.object({ day: z.int(), spentNanoUsd: nanoUsdSchema }),
  endedTicks: z.int(),
  lastTickAt: z.int(),
  /** Over its whole life. */
  spentNanoUsd: nanoUsdSchema,
  changes: z.int(),
  recentTicks: z.array(
    z.object({
      at: z.int(),
      costNanoUsd: nanoUsdSchema,
      changes: z.int(),
      calls: z.int().optional(),
    }),
  ),
  /** Ticks in a row that changed nothing. */
  idleTicks: z.int(),
  /** After a repeated refusal, only a note brings a tick before this. */
  restsUntil: z.int().optional(),
  notesSeen: z.int(),
  newsSeen: z.int(),
  openTick: openTickSchema.optional(),
  stall: stallSchema.optional(),
});
export type Account = z.infer<typeof accountSchema>;

/** An errand whose report RESEARCH has yet to read. Its words are in the untrusted table. */
const openErrandSchema = z.object({
  number: z.int(),
  mode: errandModeSchema,
  /** The belief that it checks. */
  checks: z.string().regex(MEMORY_ID).optional(),
  /** Counts leases, and so fences out an earlier run. */
  runs: z.int(),
  /** Runs in a row that neither reported nor chose to wait. */
  crashes: z.int(),
  calls: z.int(),
  spentNanoUsd: nanoUsdSchema,
  leaseUntil: z.int().optional(),
  waitsUntil: z.int().optional(),
  waitsFor: z.enum(Object.keys(WAITS) as WaitReason[]).optional(),
  /** Requests that got no usable answer, over all its runs. */
  failures: z.int(),
  reportedAt: z.int().optional(),
});
export type OpenErrand = z.infer<typeof openErrandSchema>;

/** Numbers, enums and ids only: RESEARCH writes this item and COMMIT reads it. */
const purseSchema = z.object({
  commit: accountSchema,
  research: accountSchema,
  notes: z.int(),
  news: z.int(),
  beliefDueAt: z.int().optional(),
  errandsSent: z.int(),
  errands: z.array(openErrandSchema),
  /** Counts leases. Only the holder of the latest may hold money or end a tick. */
  fence: z.int(),
  lease: z.object({ zone: zoneSchema, until: z.int() }).optional(),
  /** Ticks wait for fees that are being claimed, so that they think on the whole treasury. */
  claimingUntil: z.int().optional(),
  haltedAt: z.int().optional(),
  probedAt: z.int().optional(),
  upkeptAt: z.int().optional(),
  /** The version of the platform's instructions that its feed was last told of. */
  brainstem: z.string().optional(),
  vitalsSerial: z.int().optional(),
});
export type Purse = z.infer<typeof purseSchema>;

export const PURSE: Doc<Purse> = {
  table: 'purse',
  prefix: 'purse',
  schema: purseSchema,
  single: true,
};

export function emptyPurse(): Purse {
  const account: Account = {
    balanceNanoUsd: nanoUsd(0n),
    holds: [],
    awake: false,
    neededNanoUsd: nanoUsd(0n),
    justWoke: false,
    pace: { reserveNanoUsd: nanoUsd(0n), since: 0 },
    today: { day: 0, spentNanoUsd: nanoUsd(0n) },
    endedTicks: 0,
    lastTickAt: 0,
    spentNanoUsd: nanoUsd(0n),
    changes: 0,
    recentTicks: [],
    idleTicks: 0,
    notesSeen: 0,
    newsSeen: 0,
  };
  return {
    commit: account,
    research: account,
    notes: 0,
    news: 0,
    errandsSent: 0,
    errands: [],
    fence: 0,
    brainstem: BRAINSTEM_VERSION,
  };
}

export function withAccount(purse: Purse, zone: Zone, change: Partial<Account>): Purse {
  return { ...purse, [zone]: { ...purse[zone], ...change } };
}

export function withErrand(purse: Purse, number: number, change: Partial<OpenErrand>): Purse {
  return {
    ...purse,
    errands: purse.errands.map((errand) =>
      errand.number === number ? { ...errand, ...change } : errand,
    ),
  };
}

export const heldIn = (holds: readonly Hold[]): NanoUsd =>
  nanoUsd(sum(holds.map((hold) => hold.amountNanoUsd)));

export const availableIn = (account: Account): NanoUsd =>
  nanoUsd(account.balanceNanoUsd - heldIn(account.holds));

/** A third is COMMIT's and the rest RESEARCH's: of credit, of the day's ceiling, of waking up. */
export function partOf(amount: NanoUsd, zone: Zone): NanoUsd {
  return nanoUsd(zone === 'commit' ? amount / 3n : amount - amount / 3n);
}

/** Each kind counts its own ticks, so COMMIT's numbers tell nothing of RESEARCH. */
export const tickId = (zone: Zone, tick: number): string =>
  `${zone === 'commit' ? 'C' : 'R'}${tick}`;

export const balanceOf = (purse: Record<Zone, Pick<Account, 'balanceNanoUsd'>>): NanoUsd =>
  nanoUsd(purse.commit.balanceNanoUsd + purse.research.balanceNanoUsd);
