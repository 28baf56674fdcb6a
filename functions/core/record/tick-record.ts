import * as z from 'zod';
import { revisionSchema, type Revision } from '../memory/genome.ts';
import { nanoUsdSchema } from '../money.ts';
import { provenanceSchema } from '../provenance/lineage.ts';
import { tickReasonSchema, zoneSchema } from '../purse/purse.ts';
import { merged, type Part } from '../store/merge.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { isoTime } from '../time.ts';
import { NOTICES, type Notice } from './notices.ts';
import { stepSchema } from './step.ts';

export const tickRecordSchema = provenanceSchema.extend({
  id: z.string(),
  zone: zoneSchema,
  at: z.int(),
  reason: tickReasonSchema,
  steps: z.array(stepSchema),
  calls: z.int(),
  costNanoUsd: nanoUsdSchema,
  /** Still held at the tick's end, for calls whose cost was not known. */
  heldNanoUsd: nanoUsdSchema,
  memories: z.int(),
  moves: z.int(),
  errands: z.int(),
  posts: z.int(),
  letters: z.int(),
  revision: revisionSchema.optional(),
});
export type TickRecord = z.infer<typeof tickRecordSchema>;

const PUBLISHERS = ['research', 'commit', 'settle'] as const;
type Publisher = (typeof PUBLISHERS)[number];

export function ticksBy(publisher: Publisher): Shelf<TickRecord> {
  return { table: 'public', prefix: `${publisher}#tick`, schema: tickRecordSchema };
}

export function revisionsBy(publisher: Publisher): Shelf<Revision> {
  return { table: 'public', prefix: `${publisher}#genome`, schema: revisionSchema };
}

/** What a tick changed. Asking an errand changes nothing yet. */
export function changesOf({ moves, memories, posts, letters, revision }: TickRecord): number {
  return moves + memories + posts + letters + (revision ? 1 : 0);
}

export const REVISIONS = PUBLISHERS.map(revisionsBy);

export function publishedRevisions(store: Store): AsyncGenerator<Revision> {
  return merged(store, REVISIONS, ({ at }) => at);
}

export function publishTick(
  transaction: Transaction,
  publisher: Publisher,
  record: TickRecord,
): void {
  const key = `${isoTime(record.at)}/${record.id}`;
  transaction.append(ticksBy(publisher), key, record);
  if (record.revision) transaction.append(revisionsBy(publisher), key, record.revision);
}

const TICKS = PUBLISHERS.map(ticksBy);

/** A mind's published ticks, or the last few, oldest first. */
export function publishedTicks(store: Store, part?: Part): AsyncGenerator<TickRecord> {
  return merged(store, TICKS, ({ at }) => at, part);
}

export type FeedItem = TickRecord | Notice;
export const FEED: Shelf<FeedItem>[] = [...TICKS, ...Object.values(NOTICES)];

/** Its ticks, and what was done to it between them. */
export function publishedFeed(store: Store, part?: Part): AsyncGenerator<FeedItem> {
  return merged(store, FEED, ({ at }) => at, part);
}
