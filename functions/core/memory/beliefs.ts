import * as z from 'zod';
import { PURSE } from '../purse/purse.ts';
import type { Doc } from '../store/shelf.ts';
import type { Transaction } from '../store/transaction.ts';
import { DAY_MS } from '../time.ts';

export const MOST_BELIEFS = 100;

/** A memory that is only the last thing somebody checked. Its words are in the memory alone. */
const beliefSchema = z.object({
  id: z.string(),
  /** Where to check it. */
  url: z.string(),
  keepsDays: z.int(),
  /** Left out until that page has been read. */
  checkedAt: z.int().optional(),
  dueAt: z.int(),
});
export type Belief = z.infer<typeof beliefSchema>;

export const BELIEFS: Doc<{ beliefs: Belief[] }> = {
  table: 'untrusted',
  prefix: 'belief',
  schema: z.object({ beliefs: z.array(beliefSchema) }),
  single: true,
};

export const checked = (belief: Belief, now: number): Belief => ({
  ...belief,
  checkedAt: now,
  dueAt: now + belief.keepsDays * DAY_MS,
});

/** Wake reads no memory, so the lane is told in the same write when the stalest is due. */
export async function changeBeliefs(
  transaction: Transaction,
  change: (beliefs: Belief[]) => Belief[],
): Promise<void> {
  const beliefs = change((await transaction.find(BELIEFS))?.beliefs ?? []);
  const beliefDueAt =
    beliefs.length > 0 ? Math.min(...beliefs.map(({ dueAt }) => dueAt)) : undefined;
  transaction.write(BELIEFS, { beliefs });
  transaction.write(PURSE, { ...(await transaction.read(PURSE)), beliefDueAt });
}
