import { ACCOUNT_UNITS } from '../../core/books/accounts.ts';
import { publishedEntries } from '../../core/books/ledger.ts';
import { REPORT_MEMORY, stateOf, UNTRUSTED_MEMORY, type Memory } from '../../core/memory/memory.ts';
import { PUBLIC_NOTES } from '../../core/memory/notes.ts';
import type { LaunchRecord } from '../../core/mind/launch-record.ts';
import { readTerms } from '../../core/mind/terms.ts';
import type { Lineage, Provenance } from '../../core/provenance/lineage.ts';
import type { Revoked } from '../../core/provenance/revocations.ts';
import type { Purse } from '../../core/purse/purse.ts';
import { DIARY } from '../../core/record/diary.ts';
import { publishedRevisions, publishedTicks } from '../../core/record/tick-record.ts';
import type { Shelf } from '../../core/store/shelf.ts';
import type { Store } from '../../core/store/store.ts';
import { COMMIT_BRAINSTEM, RESEARCH_BRAINSTEM } from '../../core/thinking/brainstem.ts';
import { isoTime } from '../../core/time.ts';

export const LAYOUT = `life/YYYY-MM.csv: tick,kind,at,reason,calls,cost_nano_usd,held_nano_usd,moves,memories,errands,posts,letters,revisions (a header, then a line a tick; 1e9 nano_usd is $1)
ledger/YYYY-MM.csv: at,kind,tick,from,to,amount,unit (a header, then a line a transfer; 1e9 lamports is 1 SOL)
steps/YYYY-MM.jsonl: every step that it published
memory/*.jsonl, diary/posts.jsonl, notes/keeper.jsonl, genome/, brainstem/, workspace/`;

const BASE_UNITS = { SOL: 'lamports', USD: 'nano_usd', tokens: 'token_base_units' };

type Lines = () => AsyncIterable<string> | Iterable<string> | Promise<string[]>;

export interface Viewer {
  store: Store;
  record: LaunchRecord;
  purse: Purse;
  revoked: Revoked;
  lineage: Lineage;
}

/** Files that are made from the tables when a command reads them. Reading one inherits the sources of all its lines. */
export function viewsOf(
  { store, record, purse, revoked, lineage }: Viewer,
  now: number,
): Map<string, Lines> {
  async function* clean<Item extends Provenance>(
    items: AsyncIterable<Item>,
    lines: (item: Item) => object[],
  ): AsyncGenerator<string> {
    for await (const item of items) {
      const shown = revoked.taints(item) ? [] : lines(item);
      if (shown.length > 0) lineage.inherit(item);
      yield* shown.map((line) => JSON.stringify(line));
    }
  }
  const memoryLines = (memory: Memory): object[] =>
    stateOf(memory, revoked) === 'live'
      ? [{ id: memory.id, at: isoTime(memory.at), text: memory.text }]
      : [];
  // A thousand ticks or errands to a file, whose keys start alike.
  const memoryFiles = (shelf: Shelf<Memory>, letter: string, count: number): [string, Lines][] =>
    Array.from({ length: Math.floor(count / 1_000) + 1 }, (_, block) => [
      `memory/${letter}${block * 1_000}.jsonl`,
      () =>
        clean(
          store.each(shelf, { startsWith: letter + String(block).padStart(6, '0') }),
          memoryLines,
        ),
    ]);
  const genome =
    (letter: string): Lines =>
    async () => {
      const last = (await Array.fromAsync(publishedRevisions(store))).findLast(
        (revision) => revision.id.startsWith(letter) && !revoked.taints(revision),
      );
      if (last) lineage.inherit(last, `genome:${last.id}`);
      return last ? [last.text] : [];
    };
  const { persona, ...launch } = record;

  return new Map<string, Lines>([
    [
      'brainstem/launch.json',
      () => [asJson({ ...launch, launchedAt: isoTime(launch.launchedAt) })],
    ],
    ['brainstem/limits.json', async () => [asJson(await readTerms(store))]],
    ['brainstem/commit.md', () => [COMMIT_BRAINSTEM]],
    ['brainstem/research.md', () => [RESEARCH_BRAINSTEM]],
    ['genome/persona.md', () => [persona]],
    ['genome/commit.md', genome('C')],
    ['genome/research.md', genome('R')],
    [
      'notes/keeper.jsonl',
      () =>
        clean(store.each(PUBLIC_NOTES), ({ number, at, text }) => [
          { number, at: isoTime(at), text },
        ]),
    ],
    [
      'diary/posts.jsonl',
      () =>
        clean(store.each(DIARY), ({ id, at, kind, text }) => [
          { tick: id, at: isoTime(at), kind, text },
        ]),
    ],
    ...memoryFiles(UNTRUSTED_MEMORY, 'R', purse.research.endedTicks),
    ...memoryFiles(REPORT_MEMORY, 'E', purse.errandsSent),
    ...monthsBetween(record.launchedAt, now).flatMap((startsWith): [string, Lines][] => [
      [`life/${startsWith}.csv`, () => lifeLines(store, startsWith)],
      [`ledger/${startsWith}.csv`, () => ledgerLines(store, startsWith)],
      [
        `steps/${startsWith}.jsonl`,
        () =>
          clean(publishedTicks(store, { startsWith }), ({ id, at, steps }) =>
            steps.map(({ kind, text, codes }) => ({
              tick: id,
              at: isoTime(at),
              kind,
              text,
              codes,
            })),
          ),
      ],
    ]),
  ]);
}

// No cell of these two can hold a comma or outside text: all are the platform's.

async function* lifeLines(store: Store, startsWith: string): AsyncGenerator<string> {
  yield 'tick,kind,at,reason,calls,cost_nano_usd,held_nano_usd,moves,memories,errands,posts,letters,revisions';
  for await (const tick of publishedTicks(store, { startsWith })) {
    const changes = [
      tick.moves,
      tick.memories,
      tick.errands,
      tick.posts,
      tick.letters,
      tick.revision ? 1 : 0,
    ];
    yield [
      tick.id,
      tick.zone.toUpperCase(),
      isoTime(tick.at),
      tick.reason,
      tick.calls,
      tick.costNanoUsd,
      tick.heldNanoUsd,
      ...changes,
    ].join();
  }
}

async function* ledgerLines(store: Store, startsWith: string): AsyncGenerator<string> {
  yield 'at,kind,tick,from,to,amount,unit';
  for await (const { at, kind, tick, transfers } of publishedEntries(store, { startsWith })) {
    for (const { from, to, amount } of transfers)
      yield [isoTime(at), kind, tick, from, to, amount, BASE_UNITS[ACCOUNT_UNITS[from]]].join();
  }
}

const asJson = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part), 2);

function monthsBetween(from: number, to: number): string[] {
  const months: string[] = [];
  for (
    const date = new Date(isoTime(from).slice(0, 7));
    date.getTime() <= to;
    date.setUTCMonth(date.getUTCMonth() + 1)
  )
    months.push(date.toISOString().slice(0, 7));
  return months;
}
