import * as z from 'zod';
import { provenanceSchema } from '../provenance/lineage.ts';
import type { Shelf } from '../store/shelf.ts';
import { ownKindSchema } from './step.ts';

const postSchema = provenanceSchema.extend({
  id: z.string(),
  at: z.int(),
  kind: ownKindSchema,
  text: z.string(),
});
export type Post = z.infer<typeof postSchema>;

export const DIARY: Shelf<Post> = { table: 'public', prefix: 'research#diary', schema: postSchema };
