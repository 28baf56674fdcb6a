import { execFile } from 'node:child_process';
import { truncateSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { readLaunchFile } from '../../../infra/cli/launch/launch-file.ts';
import { modulePath } from '../../../infra/paths.ts';
import { DEFAULT_CEILINGS } from '../../../infra/stack/outputs.ts';
import { seeded } from '../../support/random.ts';
import { scratchFile } from '../../support/scratch.ts';

const LEAST = 'name: Owl\nsymbol: OWL\nmodel: a/m\npersona: Wise.\n';
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const DEEP = 'is nested more than 10 levels deep';
const MANY = 'has more than 1000 keys, values and marks';

const HOSTILE = [
  ['#'.repeat(64_001), 'over the limit of 64000 bytes'],
  [`name: ${'['.repeat(30_000)}${']'.repeat(30_000)}`, DEEP],
  ['{"a":'.repeat(12_000), DEEP],
  [`name:\n ${'- '.repeat(30_000)}x`, DEEP],
  ['? '.repeat(30_000), DEEP],
  [times(300, (level) => `${' '.repeat(level)}a:\n`), DEEP],
  [times(10_000, (key) => `${key}:\n`), MANY],
  [']'.repeat(60_000), MANY],
  [`payees: [&a ${'x'.repeat(30_000)}, ${'*a,'.repeat(10_000)}]`, MANY],
  [
    `${LEAST}payees:\n  a0: &a0 [x, x]\n${times(30, (n) => `  a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]\n`)}`,
    'line 7: an alias may repeat one value',
  ],
  [`${LEAST}payees: &self\n  ada: *self`, 'line 6: an alias may repeat one value'],
  [
    `${LEAST}limits:\n  actions: [&a ${'x'.repeat(60_000)}, ${'*a,'.repeat(450)}]`,
    'must be one of',
  ],
  [`${LEAST}limits:\n  actions: "${','.repeat(60_000)}"`, 'must be one of'],
  [`${LEAST}limits:\n  reserve: 1${'0'.repeat(60_000)}`, 'from 0 to a billion'],
  [`${LEAST}? ${'k'.repeat(60_000)}\n: x`, 'unknown key'],
];

test('each hostile file gets a short refusal that names its cause, in a heap of 96 MB', async () => {
  const huge = scratchFile('');
  truncateSync(huge, 2 ** 33);
  const script = `
    import { readLaunchFile } from ${JSON.stringify(modulePath('infra/cli/launch/launch-file.ts'))};
    for (const path of process.argv.slice(1))
      await readLaunchFile(path, ${JSON.stringify(DEFAULT_CEILINGS)}).catch(({ message }) => console.log(JSON.stringify(message)));`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--max-old-space-size=96', '-e', script, huge, ...HOSTILE.map(([text]) => scratchFile(text))],
    { timeout: 100_000 },
  );
  const refusals = stdout.trim().split('\n');

  expect(refusals).toEqual(
    ['over the limit', ...HOSTILE.map(([, cause]) => cause)].map((cause) =>
      expect.stringContaining(cause),
    ),
  );
  for (const refusal of refusals) expect(refusal.length).toBeLessThan(3_000);
});

test('a file with marks typed into it at random is read, or refused by its name', async () => {
  const random = seeded(7);
  const marks = [
    ...'[]{}:,&*!|>?#%@`"\'-\\\n\t \u0000\u001b\u00a0'.split(''),
    '&a ',
    '*a',
    '---\n',
    ': ',
    '!!map ',
    '!!set ',
    '!!binary ',
  ];
  const whole = `${LEAST}payees:\nthinking: {pace: 9d}\nlimits:\n  move: 5%\n  actions:\n    - pay\n`;
  const path = scratchFile('');
  const outcomes = new Set();
  for (let round = 0; round < 1_500; round++) {
    let text = whole;
    for (let edits = 1 + random(3); edits > 0; edits--) {
      const at = random(text.length);
      text = text.slice(0, at) + marks[random(marks.length)] + text.slice(at + random(3));
    }
    writeFileSync(path, text);
    const outcome = await readLaunchFile(path, DEFAULT_CEILINGS).then(
      () => 'read',
      ({ message }) =>
        message.split('\n').every((line) => line.startsWith(path))
          ? 'refused'
          : `${text}\n${message}`,
    );
    outcomes.add(outcome);
  }
  expect(outcomes).toEqual(new Set(['read', 'refused']));
});
