import type { LaunchRecord } from '../../core/mind/launch-record.ts';
import type { Provenance } from '../../core/provenance/lineage.ts';
import type { Revoked } from '../../core/provenance/revocations.ts';
import type { Origin } from '../api/schemas.ts';

export const MASK = '[address hidden]';

const BASE58 = '[1-9A-HJ-NP-Za-km-z]';
const WHOLE_ADDRESS = new RegExp(`${BASE58}{32,}`, 'g');
const PIECE = new RegExp(`^${BASE58}+$`);
const WORD = new RegExp(
  `^(?:${[
    '[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*',
    // Acronyms and tickers: ETFs, wSOL, sUSDe. Then DeFi and YoY.
    '[a-z]{0,5}[A-Z]{3,}[a-z]?|[A-Z]+s?|[A-Z][a-z][A-Z][a-z]?',
    // Figures and numbered names: 24h, 5th, 12M, GPT5, Q1FY25.
    '\\d+(?:[a-z]{0,2}|[A-Z])|[A-Z][a-z]+\\d+|(?:[A-Z]{1,4}\\d{1,4}){1,2}',
  ].join('|')})$`,
);
/** An address that lacks this many characters cannot be guessed back. */
const LEAST_BROKEN_CHARACTERS = 20;
const LONG_PIECE = 8;
/** Words may be put between long pieces, and a short piece may pass for one. */
const MOST_WORDS_BETWEEN = { long: 3, short: 1 };
/** Short pieces often pass for words, but prose has no long run of one length. */
const IN_GROUPS = new RegExp(
  [3, 4, 5, 6, 7]
    .map((size) => {
      const group = `${BASE58}{${size}}(?![A-Za-z\\d])`;
      return `(?<![A-Za-z\\d])${group}(?:[^A-Za-z\\d]{1,8}${group}){${Math.floor(40 / size) - 1},}`;
    })
    .join('|'),
  'g',
);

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
  const plain = text.replace(/(?![\p{ASCII}ªº])[\p{L}\p{Nd}]/gu, (letter) => {
    const folded = letter.normalize('NFKC');
    return /^[A-Za-z\d]$/.test(folded) ? folded : letter;
  });
  return visible(plain)
    .split(new RegExp(`(${mint}|${wallet})`))
    .map((part, index) =>
      index % 2 ? part : withoutBroken(withoutGroups(part.replace(WHOLE_ADDRESS, MASK))),
    )
    .join('');
}

const isPiece = (chunk: string): boolean => PIECE.test(chunk) && !WORD.test(chunk);

function withoutGroups(text: string): string {
  return text.replace(IN_GROUPS, (run) => (run.split(/[^A-Za-z\d]+/).some(isPiece) ? MASK : run));
}

/** An address in pieces is a run of base58 chunks that are not words, in both cases of letter. */
function withoutBroken(text: string): string {
  const parts = text.split(/([A-Za-z\d]+)/);
  const goesOn = (last: number, next: number): boolean => {
    const isLong = Math.min(parts[last]!.length, parts[next]!.length) >= LONG_PIECE;
    return (next - last) / 2 - 1 <= MOST_WORDS_BETWEEN[isLong ? 'long' : 'short'];
  };
  const runs: number[][] = [];
  for (const [index, part] of parts.entries()) {
    if (!isPiece(part)) continue;
    const run = runs.at(-1);
    if (run && goesOn(run.at(-1)!, index)) run.push(index);
    else runs.push([index]);
  }
  for (const run of runs) {
    const pieces = run.map((index) => parts[index]).join('');
    if (pieces.length >= LEAST_BROKEN_CHARACTERS && /[A-Z]/.test(pieces) && /[a-z]/.test(pieces))
      parts.fill('', run[0], run.at(-1)! + 1)[run[0]!] = MASK;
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
