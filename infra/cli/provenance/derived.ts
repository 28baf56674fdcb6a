import { errandId, errandsOf } from '../../../functions/core/errands/errand.ts';
import { WORKERS } from '../../../functions/core/errands/modes.ts';
import { COMMIT_GENOME, RESEARCH_GENOME } from '../../../functions/core/memory/genome.ts';
import { ERRAND_LETTERS, TICK_LETTERS, type Letter } from '../../../functions/core/memory/inbox.ts';
import {
  REPORT_MEMORY,
  TRUSTED_MEMORY,
  UNTRUSTED_MEMORY,
} from '../../../functions/core/memory/memory.ts';
import { NOTES } from '../../../functions/core/memory/notes.ts';
import { FILE_VERSIONS } from '../../../functions/core/memory/workspace.ts';
import type { Provenance } from '../../../functions/core/provenance/lineage.ts';
import {
  allRevocations,
  keepersRevocations,
  type Revoked,
} from '../../../functions/core/provenance/revocations.ts';
import { DIARY } from '../../../functions/core/record/diary.ts';
import { publishedTicks } from '../../../functions/core/record/tick-record.ts';
import { idKey } from '../../../functions/core/store/id-key.ts';
import type { Shelf } from '../../../functions/core/store/shelf.ts';
import type { Store } from '../../../functions/core/store/store.ts';

/** Anything that a mind or its keeper wrote and that has sources. */
export type Derived = Provenance & { text: string };

/** Where an item is kept, by its kind and the first letter of its id. */
const SHELVES: Record<string, Record<string, Shelf<Derived>>> = {
  memory: { C: TRUSTED_MEMORY, R: UNTRUSTED_MEMORY, E: REPORT_MEMORY },
  genome: { C: COMMIT_GENOME, R: RESEARCH_GENOME },
  diary: { R: DIARY },
  inbox: { R: TICK_LETTERS, E: ERRAND_LETTERS },
  note: { '': NOTES },
};

/** By a name such as `memory:R3.1` or `note:2`. */
export async function findDerived(store: Store, name: string): Promise<Derived | undefined> {
  const [, kind = '', letter = '', digits = ''] =
    /^([a-z]+):([A-Z]?)([\d.]{1,12})$/.exec(name) ?? [];
  const shelf = Object.hasOwn(SHELVES, kind) ? SHELVES[kind]?.[letter] : undefined;
  return shelf && store.lookUp(shelf, idKey(letter + digits));
}

export const findLetter = (store: Store, id: string): Promise<Letter | undefined> =>
  findDerived(store, `inbox:${id}`) as Promise<Letter | undefined>;

export const isTrusted = (name: string): boolean => /^(note:|\w+:C)/.test(name);

/** RESEARCH's own revocations do not reach what is trusted. */
export async function revocationsOf(store: Store): Promise<(trusted: boolean) => Revoked> {
  const [keepers, all] = await Promise.all([keepersRevocations(store), allRevocations(store)]);
  return (trusted) => (trusted ? keepers : all);
}

export async function* everythingDerived(
  store: Store,
): AsyncGenerator<{ name: string; item: Provenance }> {
  for (const [kind, byLetter] of Object.entries(SHELVES)) {
    for (const shelf of Object.values(byLetter)) {
      for await (const item of store.each(shelf))
        yield {
          name: `${kind}:${String('id' in item ? item.id : 'number' in item && item.number)}`,
          item,
        };
    }
  }
  yield* unkeyedDerived(store);
}

/** What `findDerived` cannot look up by its name. */
export async function* unkeyedDerived(
  store: Store,
): AsyncGenerator<{ name: string; item: Derived }> {
  for (const worker of WORKERS) {
    for await (const item of store.each(errandsOf(worker)))
      yield { name: `errand:${errandId(item.number)}`, item: { ...item, text: item.question } };
  }
  for await (const item of store.each(FILE_VERSIONS))
    yield {
      name: `file:${item.path}@${item.id.slice(0, 7)}`,
      item: { ...item, text: item.message },
    };
  for await (const item of publishedTicks(store))
    yield { name: `tick:${item.id}`, item: { ...item, text: '' } };
}

/** The sources that a person can read, and a word on any that they cannot. */
export function sourceWords({ sources, wideSince }: Provenance): string {
  const named = sources.filter((source) => !source.startsWith('hash:'));
  const more =
    wideSince === undefined
      ? named.length < sources.length && "a proposal's sources"
      : 'too many more to list';
  return [...named, more].filter(Boolean).join(', ') || 'nothing outside';
}
