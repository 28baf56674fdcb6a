import * as z from 'zod';
import { provenanceSchema } from '../provenance/lineage.ts';
import type { Revoked } from '../provenance/revocations.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import { trustedSchema } from './trusted.ts';

export const MOST_GENOME_BYTES = 2_500;

/** One version of the standing instructions of one kind of tick. */
export const revisionSchema = provenanceSchema.extend({
  /** Of the tick that made it. */
  id: z.string(),
  at: z.int(),
  text: z.string(),
  reason: z.string(),
  /** The revision that it replaced, which its diff is against. */
  replaces: z.string().optional(),
});
export type Revision<Text extends string = string> = z.infer<typeof revisionSchema> & {
  text: Text;
};

const trustedRevisionSchema = revisionSchema.extend({ text: trustedSchema });

export const COMMIT_GENOME: Shelf<z.infer<typeof trustedRevisionSchema>> = {
  table: 'trusted',
  prefix: 'genome',
  schema: trustedRevisionSchema,
};
/** Outside text, which steers RESEARCH alone. */
export const RESEARCH_GENOME: Shelf<Revision> = {
  table: 'untrusted',
  prefix: 'genome',
  schema: revisionSchema,
};

/** The last clean revision. So a revocation rolls a genome back with no write. */
export async function currentGenome<Item extends Revision>(
  store: Store,
  shelf: Shelf<Item>,
  revoked: Revoked,
): Promise<Item | undefined> {
  for await (const revision of store.each(shelf, { newestFirst: true, pageSize: 4 }))
    if (!revoked.taints(revision)) return revision;
  return undefined;
}
