import * as z from 'zod';
import { provenanceSchema } from '../provenance/lineage.ts';
import type { Shelf } from '../store/shelf.ts';

/** What a mind or its workers have written to the keeper. It is outside text, and is not public. */
const letterSchema = provenanceSchema.extend({
  /** Of the tick or errand that wrote it. */
  id: z.string(),
  at: z.int(),
  kind: z.enum(['message', 'order_found', 'source_revoked']),
  text: z.string(),
  /** Where an order was found, or what RESEARCH revoked. */
  about: z.array(z.string()),
});
export type Letter = z.infer<typeof letterSchema>;

export const TICK_LETTERS: Shelf<Letter> = {
  table: 'untrusted',
  prefix: 'inbox#tick',
  schema: letterSchema,
};
export const ERRAND_LETTERS: Shelf<Letter> = {
  table: 'untrusted',
  prefix: 'inbox#errand',
  schema: letterSchema,
};
