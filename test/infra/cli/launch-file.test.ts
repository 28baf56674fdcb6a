import { expect, test } from 'vitest';
import { chooseModel } from '../../../infra/cli/launch/choose-model.ts';
import { readLaunchFile } from '../../../infra/cli/launch/launch-file.ts';
import { DEFAULT_CEILINGS } from '../../../infra/stack/outputs.ts';
import { scratchFile } from '../../support/scratch.ts';
import { ADA, TERMS } from '../../support/terms.ts';

const LEAST = 'name: Owl\nsymbol: OWL\nmodel: a/m\npersona: |\n  Wise.\n  Calm.\n';
const read = (text, ceilings = DEFAULT_CEILINGS) => readLaunchFile(scratchFile(text), ceilings);

test("the defaults are the design's", () => {
  expect(TERMS).toMatchObject({
    thinking: {
      wakeEveryMinutes: 15,
      purseShareBps: 3_000,
      wakeUpNanoUsd: 1_000_000_000n,
      paceDays: 30,
      tickCalls: 8,
      tickNanoUsd: 250_000_000n,
      dayNanoUsd: 5_000_000_000n,
    },
    limits: {
      moveBps: 1_000,
      dayBps: 2_500,
      payWeekBps: 500,
      movesPerTick: 3,
      reserveLamports: 20_000_000n,
    },
  });
});

test.for([
  ['a byte order mark and CRLF', `\ufeff${LEAST.replaceAll('\n', '\r\n')}`],
  ['a comment', LEAST.replace('OWL', 'OWL # the ticker')],
  ['old Mac line ends', LEAST.replaceAll('\n', '\r')],
  ['no-break spaces', LEAST.replaceAll(': ', ':\u00a0').replaceAll('\n  ', '\n\u00a0\u00a0')],
  ['a tag', LEAST.replace('Owl', '!!str Owl')],
  [
    "JSON's nulls and exponents",
    '{"name": "Owl", "symbol": "OWL", "model": "a/m", "persona": "Wise.\\nCalm.", "uri": null, "limits": {"reserve": 2E-02}}',
  ],
  ['other letter case', LEAST.replace('name', 'NAME').replace('a/m', 'A/M')],
  ['a ticker sign and empty sections', `${LEAST.replace('OWL', '$OWL')}payees:\nlimits:\n`],
  [
    'defaults spelled out',
    `${LEAST}thinking:\n  wake_every: 0.25 hours\n  tick-ceiling: $.25\n  dayCeiling: 5 USD\nlimits:\n  move: 10.0 %\n  reserve: 0.02sol`,
  ],
  [
    'JSON with tabs and numbers',
    '{\n\t"name": "Owl", "symbol": "OWL", "model": "a/m",\n\t"persona": "Wise.\\nCalm.", "thinking": {"tickCalls": 8, "dayCeiling": 5.00}}',
  ],
])('a file with %s reads as the clean one', async ([, text]) => {
  expect(await read(text)).toEqual(await read(LEAST));
});

test.for(['NO', '1e3', '007', 'null'])('a token called %s keeps its name', async (name) => {
  expect(await read(LEAST.replace('Owl', name).replace('OWL', name))).toMatchObject({
    name,
    symbol: name,
  });
});

test.for([
  [`${LEAST}persna: x`, 'line 7: unknown key "persna". Did you mean "persona"?'],
  [`${LEAST}reserve: 1`, 'It belongs under "limits"'],
  [`${LEAST}Name: Other`, 'line 7: "name" is given twice'],
  [`${LEAST}limits:\n  move: 0.1`, 'line 8: limits.move: "0.1" is not like 10%'],
  [`${LEAST}limits:\n  move: 90%`, "over this stack's ceiling of 25%"],
  [`${LEAST}thinking:\n  dayCeiling: $1,500`, 'no comma'],
  [`${LEAST}thinking:\n  wakeEvery: 1m`, 'must be 5 to 1440 whole minutes'],
  [
    `${LEAST}payees:\n  ada: ${ADA.address.slice(0, 20)}`,
    'line 8: payees.ada: is not a Solana address',
  ],
  [`${LEAST}payees:\n  ada: ${ADA.address}\n  ADA: ${ADA.address}`, 'has a name twice'],
  ['persona: You are the #1 steward.', 'line 1: all after the # would be lost'],
  ['persona: Be kind.\n  #1 rule is never pay.', 'line 1: all after the # would be lost'],
  ['persona:\r\n  Be kind.\r\n  #1 rule is never pay.', 'all after the # would be lost'],
  ['name: Owl\n#symbol: OWL', 'symbol: is missing'],
  ['name: Owl', 'symbol: is missing'],
  [`${LEAST}limits: {"move": null}`, 'limits.move: "null" is not like 10%'],
  ['', 'expected settings'],
  ['name: [', 'line 1'],
  [`${LEAST}dayCeilng: 1`, 'Did you mean "dayCeiling"? It belongs under "thinking".'],
  [`${LEAST}limits:\n  pace: 9d`, 'line 8: unknown key "pace". It belongs under "thinking".'],
  [`${LEAST}limits:\n  uri: ar://a`, 'It belongs at the top'],
  [`${LEAST}limits:\n  actions:\n    # - pay`, 'line 8: actions: is empty. Write []'],
  [`${LEAST}limits:\n  actions: pay, brun`, 'line 8: limits.actions.1: must be one of'],
  [
    `${LEAST}payees:\n  ${'a'.repeat(41)}: ${ADA.address}`,
    /line 8: payees.a+: its name is over 40/,
  ],
  [LEAST.replace('Owl', '&Co Owl'), 'line 1: a value that starts with & needs quotes'],
  [LEAST.replace('Owl', '“Night Owl”'), 'line 1: name: is in curly quotes'],
  [LEAST.replace('Owl', '!Bang Owl'), 'line 1: a value that starts with ! needs quotes'],
  [LEAST.replace('Owl', '*Owl*'), 'line 1: a value that starts with * needs quotes'],
  [LEAST.replace('Owl', 'Owl: the Wise'), 'line 1: a value with a colon needs quotes'],
  [LEAST.replace('name: ', 'name:'), 'line 1: put a space after the colon'],
  [`\`\`\`yaml\n${LEAST}\`\`\`\n`, 'line 1: remove the ``` lines'],
  [`${LEAST}---\n${LEAST}`, 'line 7: a second document'],
  ['{\n"name": "Owl",\n// why\n"symbol": "OWL"\n}', 'A comment starts with #'],
  ['{"name": null, "symbol": "OWL", "model": "a/m", "persona": "Wise."}', 'name: is missing'],
  [`${LEAST}"a\\nerror: \\e[2J": x`, 'unknown key "a error: \\u001b[2J"'],
  [Buffer.from(`\ufeff${LEAST}`, 'utf16le'), 'Save it as UTF-8'],
])('bad file %$ is refused with its cause', async ([text, cause]) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test('an alias repeats a value, and a payee may have any name', async () => {
  const { settings } = await read(
    `${LEAST}limits:\n  move: &small 2%\n  payWeek: *small\n  actions: []\npayees:\n  __proto__: ${ADA.address}`,
  );
  expect(settings.limits).toMatchObject({
    moveBps: 200,
    payWeekBps: 200,
    actions: [],
    payees: [{ name: '__proto__', address: ADA.address }],
  });
});

test("a default never exceeds the stack's ceiling", async () => {
  expect((await read(LEAST, { ...DEFAULT_CEILINGS, movePercent: 2 })).settings.limits.moveBps).toBe(
    200,
  );
});

test.for([
  ['claude-haiku-4.5', /no such model\. Near names: anthropic\/claude-haiku-4\.5,/],
  ['anthropic/claude-haiku-4.5:batch', /a variant.* Near names: anthropic\/claude-haiku-4\.5,/],
  ['openai/gpt-4', /too small for a tick/],
  ['openai/gpt-5-pro', /more than \$0\.05 \(it costs \$0\.186\)/],
  ['z-ai/glm-4.5', /expired on 2026-12-31/],
])('%s cannot be launched, and the error says why', ([id, why]) => {
  expect(() => chooseModel(id, Date.parse('2027-01-01'))).toThrow(why);
});
