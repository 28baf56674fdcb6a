import * as z from 'zod';
import { addressSchema } from '../chain/address.ts';
import { trustedSchema } from '../memory/trusted.ts';
import { lamportsSchema, nanoUsdSchema } from '../money.ts';
import type { Doc } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';

export const ACTIONS = ['buy_back', 'burn', 'reward_holders', 'pay', 'fund_thinking'] as const;
export type Action = (typeof ACTIONS)[number];

const thinkingSchema = z.object({
  wakeEveryMinutes: z.int(),
  purseShareBps: z.int(),
  wakeUpNanoUsd: nanoUsdSchema,
  paceDays: z.int(),
  tickCalls: z.int(),
  tickNanoUsd: nanoUsdSchema,
  dayNanoUsd: nanoUsdSchema,
});
export type Thinking = z.infer<typeof thinkingSchema>;

export const payeeSchema = z.object({ name: trustedSchema, address: addressSchema });
export type Payee = z.infer<typeof payeeSchema>;

const limitsSchema = z.object({
  actions: z.array(z.enum(ACTIONS)),
  moveBps: z.int(),
  dayBps: z.int(),
  payWeekBps: z.int(),
  movesPerTick: z.int(),
  slippageBps: z.int(),
  cooldownMinutes: z.int(),
  reserveLamports: lamportsSchema,
  payees: z.array(payeeSchema),
});
export type Limits = z.infer<typeof limitsSchema>;

const settingsSchema = z.object({ thinking: thinkingSchema, limits: limitsSchema });
export type Settings = z.infer<typeof settingsSchema>;

const windDownSchema = z.object({
  to: z.enum(['holders', 'burn']),
  announcedAt: z.int(),
  effectiveAt: z.int(),
});
export type WindDown = z.infer<typeof windDownSchema>;

const termsSchema = settingsSchema.extend({
  /** Looser settings, which wait in public. */
  pending: settingsSchema.extend({ effectiveAt: z.int() }).optional(),
  pausedAt: z.int().optional(),
  windDown: windDownSchema.optional(),
});
export type Terms = z.infer<typeof termsSchema> & {
  /** Not stored: `pause --all` holds a wind-down that was announced before it. */
  isWindDownHeld?: true;
};

/** What the keeper has set for a mind. Read it with `readTerms`. */
export const TERMS: Doc<Terms> = {
  table: 'registry',
  prefix: 'terms',
  schema: termsSchema,
  single: true,
};

/** The terms in force. A pending change takes effect by the clock alone, with no write. */
export async function readTerms(from: Pick<Store, 'read'>, now = Date.now()): Promise<Terms> {
  const terms = await from.read(TERMS);
  if (!terms.pending || terms.pending.effectiveAt > now) return terms;
  return {
    ...terms,
    thinking: terms.pending.thinking,
    limits: terms.pending.limits,
    pending: undefined,
  };
}

/** Scheduler spreads each wake over this window, so that minds do not wake together. */
export function wakeWindowMinutes({ wakeEveryMinutes }: Thinking): number {
  return Math.floor(wakeEveryMinutes / 3);
}
