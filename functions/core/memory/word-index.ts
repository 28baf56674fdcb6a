import * as z from 'zod';
import type { Revoked } from '../provenance/revocations.ts';
import type { Shelf } from '../store/shelf.ts';
import type { Store } from '../store/store.ts';
import { isoTime } from '../time.ts';
import { findUntrusted, stateOf, type Memory } from './memory.ts';
import { fingerprint, wordsOf } from './words.ts';

const POSTINGS_A_WRITE = 100;
const MOST_QUERY_WORDS = 8;
const POSTINGS_A_WORD = 50;
const MOST_CANDIDATES = 24;

/** Keyed by `<word> <time> <id>`, so a word's newest memories are one read at any age. */
export const POSTINGS: Shelf<{ id: string }> = {
  table: 'untrusted',
  prefix: 'memory#word',
  schema: z.object({ id: z.string() }),
};

/** Done before the memory is stored. A posting whose memory never comes, or comes changed, is passed over. */
export async function indexMemory(
  store: Store,
  { id, text }: Pick<Memory, 'id' | 'text'>,
  at: number,
): Promise<void> {
  const words = [fingerprint(text), ...wordsOf(text)];
  for (let start = 0; start < words.length; start += POSTINGS_A_WRITE) {
    await store.transact(async (transaction) => {
      for (const word of words.slice(start, start + POSTINGS_A_WRITE))
        transaction.replace(POSTINGS, `${word} ${isoTime(at)} ${id}`, { id });
    });
  }
}

async function idsWith(store: Store, word: string, limit: number): Promise<string[]> {
  return Array.fromAsync(
    store.each(POSTINGS, { startsWith: `${word} `, newestFirst: true, limit }),
    ({ id }) => id,
  );
}

async function liveAmong(
  store: Store,
  ids: readonly string[],
  revoked: Revoked,
): Promise<Memory[]> {
  const found = await Promise.all(ids.map((id) => findUntrusted(store, id)));
  return found.filter(
    (memory): memory is Memory => memory !== undefined && stateOf(memory, revoked) === 'live',
  );
}

export async function findRepeat(
  store: Store,
  text: string,
  revoked: Revoked,
): Promise<Memory | undefined> {
  const print = fingerprint(text);
  return (await liveAmong(store, await idsWith(store, print, 3), revoked)).find(
    (memory) => fingerprint(memory.text) === print,
  );
}

/**
 * The live memories that match a query best, rare words counting most. Weaker matches are left out,
 * since all that a tick is shown becomes a source of all that it writes.
 */
export async function searchMemory(
  store: Store,
  query: string,
  revoked: Revoked,
): Promise<Memory[]> {
  const words = wordsOf(query)
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MOST_QUERY_WORDS);
  const lists = await Promise.all(words.map((word) => idsWith(store, word, POSTINGS_A_WORD)));
  const weights = lists.map((ids) => 1 / Math.log2(2 + ids.length));
  const scores = new Map<string, number>();
  for (const [index, ids] of lists.entries())
    for (const id of new Set(ids)) scores.set(id, (scores.get(id) ?? 0) + weights[index]!);
  const candidates = [...scores]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, MOST_CANDIDATES)
    .map(([id]) => id);

  const scored = (await liveAmong(store, candidates, revoked)).map((memory) => {
    const has = new Set(wordsOf(memory.text));
    return {
      memory,
      score: words.reduce((total, word, index) => total + (has.has(word) ? weights[index]! : 0), 0),
    };
  });
  const best = Math.max(...scored.map(({ score }) => score));
  return scored
    .filter(({ score }) => score > 0 && score >= 0.75 * best)
    .toSorted((a, b) => b.score - a.score || b.memory.at - a.memory.at)
    .map(({ memory }) => memory);
}
