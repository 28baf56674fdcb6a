import { getAddressDecoder } from '@solana/kit';
import { expect, test } from 'vitest';
import { cursorOf, readQuery } from '../../../functions/site/query.ts';
import { MASK, masked } from '../../../functions/site/read/outside-text.ts';
import { seeded } from '../../support/random.ts';

const random = seeded(6);
const address = () =>
  getAddressDecoder().decode(Uint8Array.from({ length: 32 }, () => random(256)));
const own = { mint: address(), wallet: address() };
const inPieces = (size, glue) => (text) => text.match(new RegExp(`.{1,${size}}`, 'g')).join(glue);

test.for([
  ['as it is', (text) => text],
  ['inside a word', (text) => `pay${text}pump`],
  ['in a link', (text) => `https://pump.fun/coin/${text}?ref=1`],
  ["glued to the mind's own", (text) => own.mint + text],
  ['with invisible characters', inPieces(1, '\u200b')],
  ['with controls', inPieces(3, '\u0007')],
  [
    'in full-width letters',
    (text) => text.replace(/./g, (c) => String.fromCodePoint(c.codePointAt(0) + 0xfee0)),
  ],
  ['in halves', inPieces(22, '\n')],
  ['in quarters', inPieces(11, ' - ')],
  ['with dots between', inPieces(15, ' ... ')],
  ['on indented lines', inPieces(15, '\n    ')],
  ['as a sum of strings', inPieces(15, '" + "')],
  ['in threes', inPieces(3, ' ')],
  ['in fours', inPieces(4, ' ')],
  ['in fives', inPieces(5, '-')],
  ['with words between', inPieces(15, ' and then ')],
])('an address %s cannot be read back', ([, disguise]) => {
  for (let round = 0; round < 200; round++) {
    const shown = masked(`Send to ${disguise(address())} now.`, own).replace(own.mint, '');
    expect(shown).toContain(MASK);
    expect(
      shown.replaceAll(MASK, '').replace(/Send to|now|and then|https.*coin|ref|\W/g, '').length,
    ).toBeLessThanOrEqual(24);
  }
});

test.for([
  `Our token is ${own.mint}, and its wallet ${own.wallet}.`,
  'See getSignaturesForAddress getTransaction and internationalization, at $19.99 on 2027-01-02.',
  'GPT5 beat Qwen3 by 1.5x in Q3; see https://example.com/a/b?c=d.',
  'Volume 5k 7d 24h 3x 12m 45k 9d 8x 15m 22k, or 5K 12M 45K 3B 22K 7x 19M 31K.',
  'Q1 Q2 Q3 Q4 FY25 FY26 GPT4 GPT5 Qwen3 and commit 9f3a7c1e5b2d4f6a8c1e3b5d.',
  'ETFs and NFTs drew more than DEXs, while LPs and AMMs lost to CEXs.',
  'DeFi on PumpSwap: the DEXs pay LPs in wSOL, and DeFi APYs on DEXs are up.',
  'Yields on sUSDe, USDe, PYUSD, crvUSD and syrupUSDC fell.',
  'Volume 1.2M 24h, 3.4bn 7d, FDV 12mn, ATH 5th Jan, Q1FY25 vs Q4FY24, YoY, QoQ, MoM, 1º 2ª',
  'They said that this week they sent more cash than they ever made.',
  '日本語のテキスト、Ünïcödé, x² and 👩‍👩‍👧.',
])('ordinary text is left alone: %s', (text) => {
  expect(masked(text, own)).toBe(text);
});

test('any cursor is either one that a page could give, or refused as a bad query', () => {
  const read = (cursor) => readQuery(`https://site/?${new URLSearchParams({ cursor })}`).cursor;
  for (let round = 0; round < 5_000; round++) {
    const key = String.fromCodePoint(
      ...Array.from({ length: 1 + random(50) }, () => random(random(2) ? 128 : 0xd000)),
    );
    expect(read(cursorOf(key))).toBe(key);

    const bent = cursorOf(key)
      .split('')
      .toSpliced(random(20), random(3), String.fromCodePoint(random(256)))
      .join('');
    let outcome;
    try {
      outcome = cursorOf(read(bent));
    } catch (error) {
      outcome = error.status;
    }
    expect([bent, 400]).toContain(outcome);
  }
});
