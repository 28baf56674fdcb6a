import * as z from 'zod';
import type { Shelf } from '../store/shelf.ts';
import { isoTime } from '../time.ts';
import { trustedSchema } from './trusted.ts';

export const MOST_MEMORY_CHARACTERS = 500;

const memorySchema = z.object({
  id: z.string(),
  at: z.int(),
  text: z.string(),
  /** All that was in the writing tick's context. The platform computes it. */
  sources: z.array(z.string()),
});
export type Memory<Text extends string = string> = z.infer<typeof memorySchema> & { text: Text };

const trustedMemorySchema = memorySchema.extend({ text: trustedSchema });

export const TRUSTED_MEMORY: Shelf<z.infer<typeof trustedMemorySchema>> = {
  table: 'trusted',
  prefix: 'memory',
  schema: trustedMemorySchema,
};

export const UNTRUSTED_MEMORY: Shelf<Memory> = {
  table: 'untrusted',
  prefix: 'memory',
  schema: memorySchema,
};

export const memoryKey = ({ at, id }: Pick<Memory, 'at' | 'id'>): string => `${isoTime(at)}/${id}`;
