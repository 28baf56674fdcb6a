import * as z from 'zod';
import type { Doc } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import { MINUTE_MS } from '../time.ts';
import type { Provenance } from './lineage.ts';
import { hashesOf } from './sources.ts';

export const MOST_REVOCATIONS = 5_000;
/** The keeper's clock dates a revocation, and ours a wide item. */
const CLOCK_SKEW_MS = 10 * MINUTE_MS;

/** When each was revoked, by the hash of its source. Nothing derived is touched: each read checks. */
const revocationsSchema = z.object({ revoked: z.record(z.string(), z.int()) });
export type Revocations = z.infer<typeof revocationsSchema>;

const common = { prefix: 'revoked', schema: revocationsSchema, single: true } as const;
export const REVOKED_FOR_ALL: Doc<Revocations> = { ...common, table: 'registry', shared: true };
export const REVOKED_BY_KEEPER: Doc<Revocations> = { ...common, table: 'registry' };
/** COMMIT and settle cannot read these, so RESEARCH cannot steer money by revoking. */
export const REVOKED_BY_RESEARCH: Doc<Revocations> = { ...common, table: 'untrusted' };

export interface Revoked {
  has(source: string): boolean;
  taints(item: Provenance): boolean;
}

export function revokedIn(lists: readonly (Revocations | undefined)[]): Revoked {
  const entries = lists.flatMap((list) => Object.entries(list?.revoked ?? {}));
  const hashes = new Set(entries.map(([hash]) => hash));
  const latest = Math.max(...entries.map(([, at]) => at));
  const answers = new Map<string, boolean>();
  const has = (source: string): boolean => {
    if (hashes.size === 0) return false;
    if (!answers.has(source))
      answers.set(
        source,
        hashesOf(source).some((hash) => hashes.has(hash)),
      );
    return answers.get(source)!;
  };
  return {
    has,
    taints: ({ sources, wideSince = Infinity }) =>
      latest >= wideSince - CLOCK_SKEW_MS || sources.some(has),
  };
}

/** What holds for trusted items and for money. */
export async function keepersRevocations(from: Pick<Store, 'find'>): Promise<Revoked> {
  return revokedIn(
    await Promise.all([REVOKED_FOR_ALL, REVOKED_BY_KEEPER].map((doc) => from.find(doc))),
  );
}

/** What holds for untrusted items and for the web. */
export async function allRevocations(from: Pick<Store, 'find'>): Promise<Revoked> {
  return revokedIn(
    await Promise.all(
      [REVOKED_FOR_ALL, REVOKED_BY_KEEPER, REVOKED_BY_RESEARCH].map((doc) => from.find(doc)),
    ),
  );
}
