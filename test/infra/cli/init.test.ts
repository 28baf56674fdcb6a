import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assertCanThink, chooseModel } from '../../../infra/cli/launch/choose-model.ts';
import { readLaunchFile } from '../../../infra/cli/launch/launch-file.ts';
import { starterFile } from '../../../infra/cli/launch/starter-file.ts';
import { SETTINGS } from '../../../infra/cli/settings/settings.ts';
import { DEFAULT_CEILINGS } from '../../../infra/stack/outputs.ts';
import { minds } from '../../support/command.ts';
import { scratchFile, scratchFolder } from '../../support/scratch.ts';

const read = (path) => readLaunchFile(path, DEFAULT_CEILINGS);

test.for([
  ['night-heron.yaml', 'Night Heron', 'NIGHTHERON'],
  ['no.yml', 'No', 'NO'],
  ['猫.yaml', 'Mind', 'MIND'],
  [`${'a'.repeat(31)} b.yaml`, `A${'a'.repeat(30)}`, 'A'.repeat(13)],
])('with no platform, init %s writes a file that can be launched', async ([file, name, symbol]) => {
  const path = join(scratchFolder(), file);
  expect((await minds(['init', path, '--json'])).json()).toEqual({ file: path, name, symbol });

  const { model, persona, settings, ...identity } = await read(path);
  expect(identity).toEqual({ name, symbol });
  assertCanThink(chooseModel(model, Date.now()), persona, settings.thinking);
});

test('its comments explain every setting, and give the true defaults', async () => {
  const text = starterFile('Owl', 'OWL');
  const spelledOut = text.replace(/^ {2}# (?!illustrator)/gm, '  ');

  for (const name of Object.keys(SETTINGS))
    expect(spelledOut).toMatch(new RegExp(`^  ${name}: .+ # (?!undefined)`, 'm'));
  expect(await read(scratchFile(spelledOut))).toEqual(await read(scratchFile(text)));
});

test('it replaces no file, follows no link, and writes no YAML under the name of JSON', async () => {
  const path = scratchFile('mine');
  symlinkSync(`${path}.target`, `${path}.link`);
  for (const [file, cause] of [
    [path, 'exists, and was left as it is'],
    [`${path}.link`, 'exists'],
    [`${path}.json`, 'writes YAML'],
    [`${path}/mind.yaml`, 'Could not write'],
  ])
    expect(await minds(['init', file])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });

  expect(readFileSync(path, 'utf8')).toBe('mine');
  expect(existsSync(`${path}.target`)).toBe(false);
});
