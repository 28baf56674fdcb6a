import * as z from 'zod';
import { provenanceSchema } from '../provenance/lineage.ts';
import type { Revoked } from '../provenance/revocations.ts';
import { idKey } from '../store/id-key.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import { trustedSchema } from './trusted.ts';

export const MOST_MEMORY_CHARACTERS = 500;
export const MEMORY_ID = /^[CRE]\d{1,9}(\.\d)?$/;

const memorySchema = provenanceSchema.extend({
  /** Of the tick that kept it, as `R12.1`, or of the errand whose report it is. */
  id: z.string(),
  at: z.int(),
  text: z.string(),
  /** The mind corrected or forgot it. That is undone if what led it to is revoked. */
  retired: provenanceSchema.extend({ at: z.int(), replacedBy: z.string().optional() }).optional(),
});
export type Memory<Text extends string = string> = z.infer<typeof memorySchema> & { text: Text };

const trustedMemorySchema = memorySchema.extend({ text: trustedSchema });

export const TRUSTED_MEMORY: Shelf<z.infer<typeof trustedMemorySchema>> = {
  table: 'trusted',
  prefix: 'memory#tick',
  schema: trustedMemorySchema,
};
export const UNTRUSTED_MEMORY: Shelf<Memory> = {
  table: 'untrusted',
  prefix: 'memory#tick',
  schema: memorySchema,
};
export const REPORT_MEMORY: Shelf<Memory> = {
  table: 'untrusted',
  prefix: 'memory#report',
  schema: memorySchema,
};

export const untrustedShelfOf = (id: string): Shelf<Memory> =>
  id.startsWith('E') ? REPORT_MEMORY : UNTRUSTED_MEMORY;

export function findUntrusted(store: Store, id: string): Promise<Memory | undefined> {
  return store.lookUp(untrustedShelfOf(id), idKey(id));
}

export type MemoryState = 'live' | 'revoked' | 'corrected' | 'forgotten';

export function stateOf(memory: Memory, revoked: Revoked): MemoryState {
  if (revoked.taints(memory)) return 'revoked';
  if (!memory.retired || revoked.taints(memory.retired)) return 'live';
  return memory.retired.replacedBy ? 'corrected' : 'forgotten';
}
