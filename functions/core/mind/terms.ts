import * as z from 'zod';
import { addressSchema } from '../chain/address.ts';
import { trustedSchema } from '../memory/trusted.ts';
import { lamportsSchema, nanoUsdSchema } from '../money.ts';
import type { Doc } from '../store/shelf.ts';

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
  moveBps: z.int(),
  dayBps: z.int(),
  payWeekBps: z.int(),
  movesPerTick: z.int(),
  reserveLamports: lamportsSchema,
  payees: z.array(payeeSchema),
});
export type Limits = z.infer<typeof limitsSchema>;

const termsSchema = z.object({
  thinking: thinkingSchema,
  limits: limitsSchema,
  pausedAt: z.int().optional(),
});
export type Terms = z.infer<typeof termsSchema>;

/** What the keeper has set for a mind. */
export const TERMS: Doc<Terms> = {
  table: 'registry',
  prefix: 'terms',
  schema: termsSchema,
  single: true,
};

/** Scheduler spreads each wake over this window, so that minds do not wake together. */
export function wakeWindowMinutes({ wakeEveryMinutes }: Thinking): number {
  return Math.floor(wakeEveryMinutes / 3);
}
