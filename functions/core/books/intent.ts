import * as z from 'zod';
import { payeeSchema } from '../mind/terms.ts';
import { lamportsSchema, unsignedSchema } from '../money.ts';

export const moveSchema = z.object({
  action: z.literal('pay'),
  payee: payeeSchema,
  amountLamports: lamportsSchema,
});
export type Move = z.infer<typeof moveSchema>;

/** Stored before it is sent. From then on, only finality or proven expiry ends it. */
const attemptSchema = z.object({
  wireBase64: z.string(),
  signature: z.string(),
  lastValidBlockHeight: unsignedSchema,
});
export type Attempt = z.infer<typeof attemptSchema>;

/** A move that policy approved and that has yet to be final on the chain. */
export const intentSchema = z.object({
  id: z.string(),
  tick: z.string(),
  approvedAt: z.int(),
  move: moveSchema,
  /** SHA-256 of its DECISION's text, in hex. */
  decisionHash: z.string(),
  expiredAttempts: z.int(),
  attempt: attemptSchema.optional(),
});
export type Intent = z.infer<typeof intentSchema>;
