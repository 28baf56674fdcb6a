import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildSnapshot, modelListSchema, snapshotText } from '../../catalog/build.ts';
import { formatDecimal, parseDecimal } from '../../catalog/decimal.ts';
import { snapshotSchema } from '../../catalog/model.ts';
import { ceilingRates, usdPerMillion } from '../../catalog/pricing.ts';
import { CATALOG } from '../../catalog/read.ts';
import { minds } from '../support/command.ts';
import { seeded } from '../support/random.ts';
import { hasRecordings, recording } from '../support/recordings.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

const committed = readFileSync(join(import.meta.dirname, '../../catalog/snapshot.json'), 'utf8');
const listed = (id, change = {}, pricing = {}) => ({
  id,
  description: 'Not a fact.',
  context_length: 16_000,
  supported_parameters: ['tools', 'max_tokens'],
  pricing: { prompt: '0.000005', completion: '0.000025', ...pricing },
  ...change,
});
const build = (...data) => buildSnapshot(modelListSchema.parse({ data }));

test.for([
  [undefined, listed('a/exactly-five-cents')],
  ['too_dear', listed('a/m', {}, { completion: '0.0000250000000000000001' })],
  ['too_dear', listed('a/m', {}, { request: '0.001' })],
  ['small_context', listed('a/m', { context_length: 15_999 })],
  ['no_tools', listed('a/m', { supported_parameters: [] })],
  ['router', listed('a/m', {}, { prompt: '-1', completion: '-1' })],
  ['router', listed('openrouter/free')],
  ['alias', listed('~a/m')],
  ['alias', listed('a/chat-latest')],
  ['variant', listed('a/m:batch')],
  ['stealth', listed('stealth/m')],
  ['free', listed('a/m:free')],
  ['free', listed('a/m', {}, { prompt: '0', completion: '0' })],
])('a model is kept with its prices and the reason %s', ([excluded, model]) => {
  const [built] = build(model).models;
  expect([built.excluded, built.prices.prompt]).toEqual([excluded, model.pricing.prompt]);
});

test('the price ceiling takes the dearest price that can apply', () => {
  const overrides = [
    { utc_start: 100, prompt: '0.00001' },
    { min_prompt_tokens: 32_000, completion: '0.0001' },
  ];
  const [model] = build(listed('a/m', {}, { overrides })).models;
  const perMillion = (tokens) => Object.values(ceilingRates(model, tokens)).map(usdPerMillion);

  expect(perMillion(31_999)).toEqual(['15', '15', '37.5', '0']);
  expect(perMillion(32_000)).toEqual(['15', '15', '150', '0']);
});

test('decimals come back exactly as they went in', () => {
  const random = seeded(1);
  for (let round = 0; round < 2_000; round++) {
    const [units, scale] = [
      BigInt(random(2 ** 31) - 2 ** 30) * 10n ** BigInt(random(12)),
      random(31),
    ];
    expect(parseDecimal(formatDecimal(units, scale), scale)).toBe(units);
  }
  expect(['', '.', '1,5', '0x1', '1.0000000001'].map((text) => parseDecimal(text, 9))).toEqual(
    Array(5).fill(undefined),
  );
  expect(parseDecimal('1.5e-10', 9, 'round-up')).toBe(1n);
});

test('the committed snapshot fits its schema and holds nothing else', () => {
  expect(snapshotSchema.parse(JSON.parse(committed)).models).toEqual(CATALOG);
});

test('`catalog build` prints what was added, removed and repriced, and `list` reads the result', async () => {
  const out = join(scratchFolder(), 'snapshot.json');
  const run = (...data) =>
    minds([
      'catalog',
      'build',
      '--from',
      scratchFile(`\ufeff${JSON.stringify({ data })}`),
      '--out',
      out,
    ]);
  await run(listed('a/gone'), listed('a/dearer'), listed('a/same'));
  const { stdout } = await run(
    listed('a/new'),
    listed('a/dearer', {}, { prompt: '0.00001' }),
    listed('a/same', {}, { prompt: '0.0000050' }),
  );

  expect(stdout).toMatch(
    /^added +a\/new\nremoved +a\/gone\nrepriced +a\/dearer: \$5 in.* -> \$10 in.*\nWrote/,
  );
  expect((await minds(['catalog', 'list', '--catalog', out, '--json'])).json()).toMatchObject([
    { id: 'a/new', decisionUsd: '0.05' },
    { id: 'a/same' },
  ]);

  const before = readFileSync(out, 'utf8');
  expect((await run(listed('a/m', {}, { prompt: 'cheap' }))).stderr).toContain(
    'data[0].pricing.prompt',
  );
  expect((await run()).stderr).toContain('lists no model');
  expect(readFileSync(out, 'utf8')).toBe(before);
});

describe.skipIf(!hasRecordings)("OpenRouter's recorded list", () => {
  test('gives the committed snapshot, in any order', () => {
    const { data } = recording('openrouter/models-2026-08-22.json');
    expect(snapshotText(build(...data.toReversed()))).toBe(committed);
    expect(CATALOG.filter(({ excluded }) => !excluded)).toHaveLength(239);
  });
});
