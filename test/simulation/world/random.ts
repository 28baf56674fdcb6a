import { hash } from 'node:crypto';

/** A stream of its own for each name, so that what one actor draws changes nothing for another. */
export function randomFor(...name) {
  const bytes = hash('sha256', name.join(' '), 'buffer');
  let [a, b, c, d] = [0, 4, 8, 12].map((offset) => bytes.readInt32LE(offset));
  // Chris Doty-Humphrey's "small fast counting" generator.
  const fraction = () => {
    const next = (a + b + d++) | 0;
    [a, b, c] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + next) | 0];
    return (next >>> 0) / 2 ** 32;
  };
  const below = (bound) => Math.floor(fraction() * bound);
  return {
    fraction,
    below,
    chance: (odds) => fraction() < odds,
    pick: (choices) => choices[below(choices.length)],
    /** As often near the least as near the most, by order of magnitude. */
    spread: (least, most) => Math.round(least * (most / least) ** fraction()),
    bytes: (length) => Buffer.from(Array.from({ length }, () => below(256))),
  };
}
