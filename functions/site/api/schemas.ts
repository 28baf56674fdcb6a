import * as z from 'zod';
import { ACCOUNT_UNITS, type AccountName } from '../../core/books/accounts.ts';
import { addressSchema } from '../../core/chain/address.ts';
import { ACTIONS } from '../../core/mind/terms.ts';
import { tickReasonSchema } from '../../core/purse/purse.ts';
import { STALLS, type StallReason } from '../../core/purse/stalls.ts';
import { ownKindSchema, stepSchema } from '../../core/record/step.ts';

// What the API promises. Fields may be added, and are never renamed.

const time = z.iso.datetime();
const amount = z
  .string()
  .regex(/^\d{1,30}(\.\d{1,30})?$/)
  .describe('An exact decimal, in whole units');
const zone = z.enum(['RESEARCH', 'COMMIT']);
const withdrawn = z.boolean().describe('A source of it was revoked, and its words are gone');
const account = z.enum(Object.keys(ACCOUNT_UNITS) as AccountName[]);

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const pageSchema = <Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> =>
  z.object({
    items: z.array(item),
    next: z.string().nullable().describe('The `cursor` of the next page. Null on the last'),
  });

export const errorSchema = z.object({ error: z.string() });

const originSchema = z.object({
  outside: z
    .boolean()
    .describe("Its words derive from outside text, and others' addresses in them are hidden"),
  sources: z.array(z.string()),
  hasUnlistedSources: z.boolean(),
});
export type Origin = z.infer<typeof originSchema>;

const purseAccountSchema = z.object({
  awake: z.boolean(),
  balanceUsd: amount,
  wakesUpAtUsd: amount,
});

export const summarySchema = z.object({
  mint: addressSchema,
  name: z.string(),
  symbol: z.string(),
  model: z.string().describe('Locked for life'),
  state: z
    .enum(['asleep', 'awake', 'stalled', 'paused', 'halted', 'wound_down', 'unknown'])
    .describe('Unknown, with no purse, from the upgrade that brought the site until its next wake'),
  since: time.optional(),
  reason: z.enum(Object.keys(STALLS) as StallReason[]).optional(),
  treasurySol: amount,
  treasuryTokens: amount,
  incomeSol: amount,
  shortfallSol: amount
    .optional()
    .describe('How much less than its books the wallet holds. Its moves have stopped'),
  purseUsd: amount.optional(),
  spentUsd: amount.optional(),
  toWakeUsd: amount.optional().describe('What a sleeping mind must still be credited to wake'),
  runwayDays: z.int().optional().describe('At the rate of its last ticks, up to 365'),
  research: purseAccountSchema.optional(),
  commit: purseAccountSchema.optional(),
  thought: z
    .object({ at: time, kind: stepSchema.shape.kind, text: z.string(), outside: z.boolean() })
    .optional(),
});
export type Summary = z.infer<typeof summarySchema>;

const settingsSchema = z.object({
  wakeEveryMinutes: z.int(),
  purseSharePercent: z.number(),
  wakeUpUsd: amount,
  paceDays: z.int(),
  tickCalls: z.int(),
  tickUsd: amount,
  dayUsd: amount,
  movePercent: z.number(),
  dayPercent: z.number(),
  payWeekPercent: z.number(),
  movesPerTick: z.int(),
  slippagePercent: z.number(),
  cooldownMinutes: z.int(),
  reserveSol: amount,
  actions: z.array(z.enum(ACTIONS)),
  payees: z.array(z.object({ name: z.string(), address: addressSchema })),
});
export type ShownSettings = z.infer<typeof settingsSchema>;

export const mindSchema = summarySchema.extend({
  wallet: addressSchema,
  token: z.object({ program: addressSchema, decimals: z.int().min(0).max(255) }),
  persona: z.string(),
  launchedAt: time,
  decisionUsd: amount.describe('What a typical decision costs on its model'),
  limits: settingsSchema,
  pending: settingsSchema.extend({ effectiveAt: time }).optional(),
  windDown: z.object({ to: z.enum(['holders', 'burn']), effectiveAt: time }).optional(),
});
export type Mind = z.infer<typeof mindSchema>;

const tickSchema = originSchema.extend({
  type: z.literal('tick'),
  id: z.string(),
  at: time,
  zone,
  reason: tickReasonSchema,
  calls: z.int(),
  costUsd: amount,
  heldUsd: amount.describe('The most that calls of unknown cost may add'),
  moves: z.int(),
  memories: z.int(),
  errands: z.int(),
  posts: z.int(),
  steps: z.array(stepSchema),
});
export type Tick = z.infer<typeof tickSchema>;

export const feedItemSchema = z.discriminatedUnion('type', [
  tickSchema,
  z.object({ type: z.literal('notice'), id: z.string(), at: time, steps: z.array(stepSchema) }),
]);
export type ShownFeedItem = z.infer<typeof feedItemSchema>;

export const entrySchema = z.object({
  key: z.string(),
  at: time,
  kind: z.string(),
  tick: z.string().optional(),
  signature: z.string().optional(),
  cachedTokens: z.int().optional().describe("Of a call's prompt, read from the host's cache"),
  transfers: z.array(
    z.object({ from: account, to: account, amount, unit: z.enum(['SOL', 'USD', 'tokens']) }),
  ),
});
export type ShownEntry = z.infer<typeof entrySchema>;

const writingSchema = originSchema.extend({
  id: z.string(),
  at: time,
  text: z.string(),
  withdrawn,
});
export type Writing = z.infer<typeof writingSchema>;

export const noteSchema = writingSchema;
export const postSchema = writingSchema.extend({ kind: ownKindSchema });
export type ShownPost = z.infer<typeof postSchema>;
export const revisionSchema = writingSchema.extend({
  zone,
  reason: z.string(),
  replaces: z.string().optional(),
});
export type ShownRevision = z.infer<typeof revisionSchema>;

export const daySchema = z.object({
  date: z.iso.date(),
  treasurySol: amount.nullable().describe("At the day's end. Null where it is not recorded"),
  incomeSol: amount.nullable().describe('In all, so far'),
  spentUsd: amount.nullable().describe('On thinking, so far'),
});
export type Day = z.infer<typeof daySchema>;

export const modelSchema = z.object({
  id: z.string(),
  decisionUsd: amount.describe('For 6,000 tokens in and 800 out'),
  promptUsdPerMillion: amount,
  completionUsdPerMillion: amount,
  contextTokens: z.int(),
  expires: z.iso.date().optional(),
});
export type ShownModel = z.infer<typeof modelSchema>;
