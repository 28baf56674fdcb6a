import type { LaunchRecord } from '../../core/mind/launch-record.ts';
import type { Provenance } from '../../core/provenance/lineage.ts';
import type { Revoked } from '../../core/provenance/revocations.ts';
import type { Origin } from '../api/schemas.ts';

export const MASK = '[address hidden]';

const BASE58 = '[1-9A-HJ-NP-Za-km-z]';
const WHOLE_ADDRESS = new RegExp(`${BASE58}{32,}`, 'g');
const PIECE = new RegExp(`^${BASE58}+$`);
const WORD = /^(?:[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*|[A-Z]+|\d+)$/;
/** An address that lacks this many characters cannot be guessed back. */
const LEAST_BROKEN_CHARACTERS = 20;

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

/** An address in pieces is a run of base58 chunks that are not words. */
function withoutBroken(text: string): string {
  const parts = text.split(/([A-Za-z\d]+)/);
  const isPiece = (index: number): boolean =>
    PIECE.test(parts[index] ?? '') && !WORD.test(parts[index] ?? '');
  for (let first = 1; first < parts.length; first += 2) {
    if (!isPiece(first)) continue;
    let last = first;
    let characters = parts[first]!.length;
    while (isPiece(last + 2) && parts[last + 1]!.length <= 3)
      characters += parts[(last += 2)]!.length;
    if (characters >= LEAST_BROKEN_CHARACTERS) parts.fill('', first, last + 1)[first] = MASK;
    first = last;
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
