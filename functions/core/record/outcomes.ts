import * as z from 'zod';
import { trustedSchema } from '../memory/trusted.ts';
import type { Doc } from '../store/shelf.ts';
import type { TrustedStep } from './step.ts';
import { tickRecordSchema } from './tick-record.ts';

const MOST_OF_A_KIND = { moves: 6, refusals: 2 };

const outcomeSchema = z.object({ at: z.int(), text: trustedSchema, refused: z.boolean() });
type Outcome = z.infer<typeof outcomeSchema>;

const outcomesSchema = z.object({
  /** The platform's words for how COMMIT's latest moves ended, oldest first. */
  recent: z.array(outcomeSchema),
  /** A COMMIT tick waits here until its moves have ended, so that nobody can act ahead of them. */
  unpublished: tickRecordSchema.optional(),
});
export type Outcomes = z.infer<typeof outcomesSchema>;

export const OUTCOMES: Doc<Outcomes> = {
  table: 'trusted',
  prefix: 'outcomes',
  schema: outcomesSchema,
  single: true,
};

/** Kept apart by kind, so that a run of refusals cannot make a mind forget what it has paid. */
export function withOutcomes(
  recent: readonly Outcome[],
  steps: readonly TrustedStep[],
  at: number,
): Outcome[] {
  const all = [
    ...recent,
    ...steps.map(({ text, kind }) => ({ at, text, refused: kind === 'DOUBT' })),
  ];
  const kept = new Set([
    ...all.filter(({ refused }) => !refused).slice(-MOST_OF_A_KIND.moves),
    ...all.filter(({ refused }) => refused).slice(-MOST_OF_A_KIND.refusals),
  ]);
  return all.filter((outcome) => kept.has(outcome));
}
