import type { LaunchRecord } from '../../core/mind/launch-record.ts';
import type { Provenance } from '../../core/provenance/lineage.ts';
import type { Revoked } from '../../core/provenance/revocations.ts';
import type { Origin } from '../api/schemas.ts';

export const MASK = '[address hidden]';

const BASE58 = '[1-9A-HJ-NP-Za-km-z]';
const WHOLE_ADDRESS = new RegExp(`${BASE58}{32,}`, 'g');
const PIECE = new RegExp(`^${BASE58}+$`);
/** Also a figure such as 24h, and a name such as GPT5. */
const WORD = /^(?:[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*|[A-Z]+|\d+[A-Za-z]?|[A-Z](?:[A-Z]*|[a-z]+)\d+)$/;
/** An address that lacks this many characters cannot be guessed back. */
const LEAST_BROKEN_CHARACTERS = 20;
/** Words may be put between the pieces, and a short piece may happen to look like one. */
const MOST_WORDS_BETWEEN = 3;

/** Drops what no reader can see: controls, changes of direction, and whatever could hide inside an address. */
export function visible(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, '')
    .replace(/(?<=[A-Za-z\d])\p{Default_Ignorable_Code_Point}+(?=[A-Za-z\d])/gu, '');
}

/** Hides each Solana address but the mind's own, so that a poisoned page cannot send holders to one. */
export function masked(
  text: string,
  { mint, wallet }: Pick<LaunchRecord, 'mint' | 'wallet'>,
): string {
  // NFKC, letter by letter, reads full-width and styled letters as a wallet's search box would.
  const plain = text.replace(/(?!\p{ASCII})[\p{L}\p{Nd}]/gu, (letter) => {
    const folded = letter.normalize('NFKC');
    return /^[A-Za-z\d]$/.test(folded) ? folded : letter;
  });
  return visible(plain)
    .split(new RegExp(`(${mint}|${wallet})`))
    .map((part, index) => (index % 2 ? part : withoutBroken(part.replace(WHOLE_ADDRESS, MASK))))
    .join('');
}

/** An address in pieces is a run of base58 chunks that are not words, in both cases of letter. */
function withoutBroken(text: string): string {
  const parts = text.split(/([A-Za-z\d]+)/);
  const runs: number[][] = [];
  for (const [index, part] of parts.entries()) {
    if (!PIECE.test(part) || WORD.test(part)) continue;
    const run = runs.at(-1);
    if (run && index - run.at(-1)! <= 2 * (MOST_WORDS_BETWEEN + 1)) run.push(index);
    else runs.push([index]);
  }
  for (const run of runs) {
    const [first, end] = [run[0]!, run.at(-1)! + 1];
    const pieces = run.map((index) => parts[index]).join('');
    const withWords = parts
      .slice(first, end)
      .filter((_, index) => index % 2 === 0)
      .join('');
    // What looks like a word counts too, up to half of the run, if it could be base58.
    const characters = PIECE.test(withWords)
      ? Math.min(withWords.length, 2 * pieces.length)
      : pieces.length;
    if (characters >= LEAST_BROKEN_CHARACTERS && /[A-Z]/.test(pieces) && /[a-z]/.test(pieces))
      parts.fill('', first, end)[first] = MASK;
  }
  return parts.join('');
}

export function originOf(
  item: Provenance,
  isOutside: boolean,
  record: LaunchRecord,
  revoked: Revoked,
): Origin {
  const { sources, wideSince } = item;
  // A source's name is outside text too, and goes with the words that were withdrawn.
  const named = revoked.taints(item) ? [] : sources.filter((source) => !source.startsWith('hash:'));
  return {
    outside: isOutside,
    sources: named.map((source) => masked(source, record)),
    hasUnlistedSources: wideSince !== undefined || named.length < sources.length,
  };
}
