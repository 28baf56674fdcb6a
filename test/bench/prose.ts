import { seeded } from '../support/random.ts';

const WORDS =
  `holders treasury income reward price market volume payment artwork steady falling rising
  week month before after because although the a of to and with from that was were should could paid
  burned bought waited checked reported doubted promised liquidity community listing exchange audit
  budget 0.25 12% SOL tokens keeper errand source forum launch season quietly again never twice`.split(
    /\s+/,
  );

/** Seeded sentences of about the length asked for, and never longer. */
export function proseWriter(seed) {
  const random = seeded(seed);
  return (characters) => {
    let text = '';
    while (text.length < characters)
      text += `${WORDS[random(WORDS.length)]}${random(10) === 0 ? '. ' : ' '}`;
    return text.slice(0, characters).trim();
  };
}
