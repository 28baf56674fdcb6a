import { expect, test } from 'vitest';
import {
  typedCount,
  typedDuration,
  typedPercent,
  typedSol,
  typedUsd,
} from '../../../infra/cli/input/quantities.ts';
import { seeded } from '../../support/random.ts';

const PARSERS = { typedUsd, typedSol, typedPercent, typedCount, typedDuration };

test.for([
  ['typedUsd', '$1.50', 1_500_000_000n],
  ['typedUsd', '1e-05', 10_000n],
  ['typedSol', '0.5 SOL', 500_000_000n],
  ['typedPercent', '10%', 1_000],
  ['typedCount', '8.0', 8],
  ['typedDuration', '15m', 900_000],
  ['typedDuration', '15M', 900_000],
])('%s reads %s', ([name, text, value]) => {
  expect(PARSERS[name].parse(text)).toBe(value);
});

test.for([
  ['typedUsd', ['', '$', '-1', '1,500', '1 500', '0.5 SOL', '€1', '0x10', 'NaN', '1e10', '1e-10']],
  ['typedSol', ['$1', '5%', '1.2.3', '0.0000000001', '1 lamport', '1e999', '5k']],
  ['typedPercent', ['0.1', '10 SOL', '0.001%', '-5%', '%']],
  ['typedCount', ['1.5', '-1', 'eight']],
  ['typedDuration', ['15', '0m', '-1h', '1 month', '500ms', '1h30m', '1,5h', '1e999d', '9999w']],
])('%s refuses what it could only guess at', ([name, texts]) => {
  expect(texts.filter((text) => PARSERS[name].safeParse(text).success)).toEqual([]);
});

test('any amount, however it is spelled, is read to the last unit', () => {
  const random = seeded(1);
  const pick = (choices) => choices[random(choices.length)];
  for (let round = 0; round < 20_000; round++) {
    const [parser, scale, forms] = pick([
      [typedUsd, 9, ['$#', '$ #', '#', '# USD', 'usd #', '#$']],
      [typedSol, 9, ['#', '# SOL', '#sol', '#\u00a0SOL']],
      [typedPercent, 2, ['#%', '# %']],
    ]);
    const [whole, part] = [random(10 ** random(10)), random(10 ** scale)];
    const fraction = String(part).padStart(scale, '0');
    const number = pick([
      `${whole}.${fraction}`,
      `00${whole}.${fraction}000`,
      `${whole || ''}.${fraction}`,
      `${whole}${fraction}e-${scale}`,
    ]);
    const text = ` ${pick(forms).replace('#', number)}\t`;
    expect(BigInt(parser.parse(text)), text).toBe(
      BigInt(whole) * 10n ** BigInt(scale) + BigInt(part),
    );
  }
});

test('any duration is read to the millisecond', () => {
  const random = seeded(2);
  const units = Object.entries({
    s: 1,
    secs: 1,
    m: 60,
    Minutes: 60,
    hr: 3_600,
    D: 86_400,
    week: 604_800,
  });
  for (let round = 0; round < 10_000; round++) {
    const [unit, seconds] = units[random(units.length)];
    const thousandths = 1 + random(5_000_000);
    const text = `${(thousandths / 1_000).toFixed(3)}${' '.repeat(random(2))}${unit}`;
    expect(typedDuration.parse(text), text).toBe(thousandths * seconds);
  }
});

test('noise gives a bounded whole number or a short refusal, and never a crash', () => {
  const random = seeded(3);
  const pieces = '0|1|9|999999999|.|,|e|e9|E-|+|-|$|%| |\n|SOL|USD|m|h|d|w|x|١|１|\0|\ud800'.split(
    '|',
  );
  const [wrong, accepting] = [[], new Set()];
  for (let round = 0; round < 20_000; round++) {
    const text = Array.from({ length: 1 + random(6) }, () =>
      pieces[random(pieces.length)].repeat(random(100) === 0 ? 5_000 : 1),
    ).join('');
    for (const [name, parser] of Object.entries(PARSERS)) {
      const { data, error } = parser.safeParse(text);
      const isBounded = typeof data === 'bigint' ? data < 2n ** 63n : Number.isSafeInteger(data);
      const isRight = error
        ? error.issues[0].message.length < 200
        : isBounded && data >= 0 && !/[,x]|^\s*-/.test(text);
      if (!error) accepting.add(name);
      if (!isRight) wrong.push([name, text.slice(0, 60)]);
    }
  }
  expect(wrong).toEqual([]);
  expect(accepting.size).toBe(5);
});
