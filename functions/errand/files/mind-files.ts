import { PUBLIC_NOTES } from '../../core/memory/notes.ts';
import { LAUNCH_RECORD } from '../../core/mind/launch-record.ts';
import { readTerms } from '../../core/mind/terms.ts';
import { redact } from '../../core/redaction/held-secrets.ts';
import { COMMIT_BRAINSTEM, RESEARCH_BRAINSTEM } from '../../core/thinking/brainstem.ts';
import { isoTime } from '../../core/time.ts';
import type { ErrandDesk } from '../desk.ts';
import type { Files } from '../shell/files.ts';
import { MONTHLY_LOGS, monthsBetween } from './logs.ts';
import { CONTENTS, saveVersion, VERSIONS, WORKSPACE_INDEX } from './workspace.ts';

const MOST_VERSIONS_SHOWN = 1_000;

export const LAYOUT = `life/YYYY-MM.csv: tick,kind,at,reason,calls,cost_nano_usd,held_nano_usd,moves,memories,errands (a header, then a line a tick; 1e9 nano_usd is $1)
ledger/YYYY-MM.csv: at,kind,tick,from,to,amount,unit (a header, then a line a transfer; 1e9 lamports is 1 SOL)
diary/YYYY-MM.jsonl: every step that it published
memory/YYYY-MM.jsonl, notes/keeper.jsonl, genome/persona.md, brainstem/, workspace/`;

const asJson = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part), 2);

/** The mind's files. All but the workspace are views of the launch record, the public record and untrusted memory. */
export async function mindFiles(desk: ErrandDesk): Promise<Files> {
  const { store, sources } = desk;
  const { persona, ...launch } = await store.read(LAUNCH_RECORD);
  const now = Date.now();
  const views = new Map<string, () => Promise<string[]>>([
    [
      'brainstem/launch.json',
      async () => [asJson({ ...launch, launchedAt: isoTime(launch.launchedAt) })],
    ],
    ['brainstem/limits.json', async () => [asJson(await readTerms(store))]],
    ['brainstem/commit.md', async () => [COMMIT_BRAINSTEM]],
    ['brainstem/research.md', async () => [RESEARCH_BRAINSTEM]],
    ['genome/persona.md', async () => [persona]],
    [
      'notes/keeper.jsonl',
      () =>
        Array.fromAsync(store.each(PUBLIC_NOTES), (note) =>
          JSON.stringify({ ...note, at: isoTime(note.at) }),
        ),
    ],
    ...monthsBetween(launch.launchedAt, now).flatMap((month) =>
      MONTHLY_LOGS.map(
        ({ folder, ending, lines }) =>
          [`${folder}/${month}.${ending}`, () => Array.fromAsync(lines(store, month))] as const,
      ),
    ),
  ]);
  const made = new Map<string, string>();
  const workspace = async (): Promise<{ path: string; id: string; at: number }[]> =>
    (await store.find(WORKSPACE_INDEX))?.files ?? [];

  // Redacted here too, since a command such as `rev` could disguise a secret from the check on its output.
  const readVersion = async (id: string): Promise<string> => {
    sources.add(`version:${id}`);
    return redact((await store.get(CONTENTS, id)).text);
  };
  return {
    async list() {
      const files = await workspace();
      // A file's name is its writer's text too.
      if (files.length > 0) sources.add('workspace');
      return [...views.keys().map((path) => ({ path, at: now })), ...files];
    },
    async read(path) {
      const view = views.get(path);
      if (!view)
        return readVersion((await workspace()).find((file) => file.path === path)?.id ?? '');
      sources.add(`file:${path}`);
      if (!made.has(path))
        made.set(path, redact((await view()).map((line) => `${line}\n`).join('')));
      return made.get(path)!;
    },
    versions: () => store.latest(VERSIONS, MOST_VERSIONS_SHOWN),
    readVersion,
    write: (path, text) => saveVersion(desk, path, redact(text)),
    remove: (path) => saveVersion(desk, path, undefined),
  };
}
