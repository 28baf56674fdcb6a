import { hash } from 'node:crypto';

const MOST_WORD_CHARACTERS = 40;

let segmenter: Intl.Segmenter | undefined;

/** A text's distinct words, in any script, without case, Latin accents or a plural's s. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize('NFC')
    .toLowerCase();
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const words = [...segmenter.segment(plain)].filter(({ isWordLike }) => isWordLike);
  return [
    ...new Set(
      words.map(({ segment }) =>
        segment
          .replace(/(?<=[a-z]{3})['’]?s$/, '')
          .slice(0, MOST_WORD_CHARACTERS)
          .toWellFormed(),
      ),
    ),
  ];
}

/** The same for two texts that differ only in case, spacing or the punctuation of a sentence. */
export function fingerprint(text: string): string {
  const essence = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[.,](?!\d)|[\s;:!?'"’]/g, '');
  return `=${hash('sha256', essence, 'base64url').slice(0, 22)}`;
}
