import { hash } from 'node:crypto';
import * as z from 'zod';
import { errandId, errandKey } from '../../core/errands/errand.ts';
import { FILE_CONTENTS, FILE_VERSIONS, type FileVersion } from '../../core/memory/workspace.ts';
import type { Revoked } from '../../core/provenance/revocations.ts';
import type { Doc } from '../../core/store/shelf.ts';
import type { ErrandDesk } from '../desk.ts';
import { readOwn } from '../lane.ts';

export const VERSION_COUNT: Doc<{ count: number }> = {
  table: 'untrusted',
  prefix: 'file#count',
  schema: z.object({ count: z.int() }),
  single: true,
};

export interface Workspace {
  /** Every clean version, oldest first. */
  history: FileVersion[];
  /** Each file at its last clean version, so that a revocation rolls it back with no write. */
  current(): FileVersion[];
  /** With no text, it removes the file. Nothing is erased. */
  save(path: string, text: string | undefined): Promise<void>;
}

export async function openWorkspace(desk: ErrandDesk, revoked: Revoked): Promise<Workspace> {
  const { store, errand, lineage } = desk;
  const history = (await Array.fromAsync(store.each(FILE_VERSIONS))).filter(
    (version) => !revoked.taints(version),
  );
  const author = `errand ${errandId(errand.number)}`;
  const message = errand.question.replace(/\s+/g, ' ').slice(0, 100).toWellFormed();

  return {
    history,
    current: () =>
      [...new Map(history.map((version) => [version.path, version])).values()].filter(
        ({ deleted }) => !deleted,
      ),
    async save(path, text) {
      const saved = await store.transact(async (transaction) => {
        await readOwn(transaction, desk);
        const count = ((await transaction.find(VERSION_COUNT))?.count ?? 0) + 1;
        const id = hash('sha1', `${store.mint}/${count}`);
        const version = {
          id,
          at: Date.now(),
          path,
          author,
          message,
          deleted: text === undefined || undefined,
          ...lineage.current(),
        };
        transaction.write(VERSION_COUNT, { count });
        transaction.append(FILE_VERSIONS, errandKey(count), version);
        transaction.append(FILE_CONTENTS, id, { text: text ?? '' });
        return version;
      });
      history.push(saved);
    },
  };
}
