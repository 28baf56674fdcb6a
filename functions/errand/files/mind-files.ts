import { FILE_CONTENTS, type FileVersion } from '../../core/memory/workspace.ts';
import { LAUNCH_RECORD } from '../../core/mind/launch-record.ts';
import { allRevocations } from '../../core/provenance/revocations.ts';
import { PURSE } from '../../core/purse/purse.ts';
import { redact } from '../../core/redaction/held-secrets.ts';
import type { ErrandDesk } from '../desk.ts';
import type { Files } from '../shell/files.ts';
import { viewsOf } from './views.ts';
import { openWorkspace } from './workspace.ts';

const MOST_VERSIONS_SHOWN = 1_000;

/** The mind's files, less all that is revoked. */
export async function mindFiles(desk: ErrandDesk): Promise<Files> {
  const { store, lineage } = desk;
  const [record, purse, revoked] = await Promise.all([
    store.read(LAUNCH_RECORD),
    store.read(PURSE),
    allRevocations(store),
  ]);
  const now = Date.now();
  const views = viewsOf({ store, record, purse, revoked, lineage }, now);
  const workspace = await openWorkspace(desk, revoked);
  const made = new Map<string, string>();

  // A file's name and a version's message are their writer's text, as its content is.
  const listed = (versions: FileVersion[]): FileVersion[] => {
    for (const version of versions) lineage.inherit(version);
    return versions;
  };
  // Redacted here too, since a command such as `rev` could disguise a secret from the check on its output.
  const readVersion = async (id: string): Promise<string> =>
    redact((await store.get(FILE_CONTENTS, id)).text);

  return {
    list: async () => [
      ...views.keys().map((path) => ({ path, at: now })),
      ...listed(workspace.current()).map(({ path, at }) => ({ path, at })),
    ],
    async read(path) {
      lineage.add(`file:${path}`);
      const view = views.get(path);
      if (!view)
        return readVersion(workspace.current().find((file) => file.path === path)?.id ?? '');
      if (!made.has(path))
        made.set(
          path,
          redact((await Array.fromAsync(await view(), (line) => `${line}\n`)).join('')),
        );
      return made.get(path)!;
    },
    versions: async () =>
      listed(workspace.history.slice(-MOST_VERSIONS_SHOWN)).map(
        ({ id, at, path, author, message, deleted }) => ({
          id,
          at,
          path,
          author,
          message,
          deleted,
        }),
      ),
    readVersion,
    write: (path, text) => workspace.save(path, redact(text)),
    remove: (path) => workspace.save(path, undefined),
  };
}
