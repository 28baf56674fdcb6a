import * as z from 'zod';
import { addressSchema } from '../chain/address.ts';
import type { Worker } from '../errands/modes.ts';
import { zoneSchema } from '../purse/purse.ts';

// A message only points at work that DynamoDB holds, so a lost or doubled one does no harm.

export const tickJobSchema = z.object({
  job: z.literal('tick'),
  mint: addressSchema,
  tick: z.int(),
});

export const upkeepJobSchema = z.object({
  job: z.literal('upkeep'),
  mint: addressSchema,
  /** The accounts whose unknown costs to look up. */
  zones: z.array(zoneSchema),
  probe: z.boolean(),
  beliefs: z.boolean(),
});
export type UpkeepJob = z.infer<typeof upkeepJobSchema>;

export const settleJobSchema = z.object({ job: z.literal('settle'), mint: addressSchema });

export const errandJobSchema = z.object({
  job: z.literal('errand'),
  mint: addressSchema,
  errand: z.int(),
});

export interface Jobs extends Record<Worker, z.infer<typeof errandJobSchema>> {
  commit: z.infer<typeof tickJobSchema>;
  research: z.infer<typeof tickJobSchema> | UpkeepJob;
  settle: z.infer<typeof settleJobSchema>;
}

export type Dispatch = { [Queue in keyof Jobs]: { queue: Queue; job: Jobs[Queue] } }[keyof Jobs];

/** What wake answers, for `minds wake`. */
export interface WakeReport {
  at: number;
  sent: Dispatch[];
  chainUnreadable: boolean;
}

/** Receives before a message is a dead letter. */
export const MOST_RECEIVES = 5;
