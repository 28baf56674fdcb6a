import { createHash } from 'node:crypto';
import * as z from 'zod';
import { errandId, errandKey } from '../../core/errands/errand.ts';
import type { Doc, Shelf } from '../../core/store/shelf.ts';
import type { ErrandDesk } from '../desk.ts';
import { readOwn } from '../lane.ts';

const indexSchema = z.object({
  versions: z.int(),
  files: z.array(z.object({ path: z.string(), id: z.string(), at: z.int() })),
});

/** Which version each file of the workspace is at. */
export const WORKSPACE_INDEX: Doc<z.infer<typeof indexSchema>> = {
  table: 'untrusted',
  prefix: 'file#index',
  schema: indexSchema,
  single: true,
};

const versionSchema = z.object({
  id: z.string(),
  at: z.int(),
  path: z.string(),
  author: z.string(),
  message: z.string(),
  deleted: z.boolean().optional(),
});
export const VERSIONS: Shelf<z.infer<typeof versionSchema>> = {
  table: 'untrusted',
  prefix: 'file#version',
  schema: versionSchema,
};

/** By a version's id, with all that its writer had read. */
const contentSchema = z.object({ text: z.string(), sources: z.array(z.string()) });
export const CONTENTS: Shelf<z.infer<typeof contentSchema>> = {
  table: 'untrusted',
  prefix: 'file#content',
  schema: contentSchema,
};

/** Adds a version of a file; with no text, its removal. Nothing is erased. */
export function saveVersion(
  desk: ErrandDesk,
  path: string,
  text: string | undefined,
): Promise<void> {
  const { store, errand, sources } = desk;
  return store.transact(async (transaction) => {
    await readOwn(transaction, desk);
    const index = (await transaction.find(WORKSPACE_INDEX)) ?? { versions: 0, files: [] };
    const versions = index.versions + 1;
    const id = createHash('sha1').update(`${store.mint}/${versions}`).digest('hex');
    const at = Date.now();
    const others = index.files.filter((file) => file.path !== path);
    const message = errand.question.replace(/\s+/g, ' ').slice(0, 100).toWellFormed();
    transaction.write(WORKSPACE_INDEX, {
      versions,
      files: text === undefined ? others : [...others, { path, id, at }],
    });
    transaction.append(VERSIONS, errandKey(versions), {
      id,
      at,
      path,
      author: `errand ${errandId(errand.number)}`,
      message,
      deleted: text === undefined || undefined,
    });
    transaction.append(CONTENTS, id, { text: text ?? '', sources: [...sources] });
  });
}
