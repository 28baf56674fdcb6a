import * as z from 'zod';
import { provenanceSchema } from '../provenance/lineage.ts';
import type { Shelf } from '../store/shelf.ts';

/** One change to one file of the workspace, with all that its writer had read. */
const versionSchema = provenanceSchema.extend({
  id: z.string(),
  at: z.int(),
  path: z.string(),
  author: z.string(),
  message: z.string(),
  deleted: z.boolean().optional(),
});
export type FileVersion = z.infer<typeof versionSchema>;

export const FILE_VERSIONS: Shelf<FileVersion> = {
  table: 'untrusted',
  prefix: 'file#version',
  schema: versionSchema,
};

/** By a version's id. */
export const FILE_CONTENTS: Shelf<{ text: string }> = {
  table: 'untrusted',
  prefix: 'file#content',
  schema: z.object({ text: z.string() }),
};
