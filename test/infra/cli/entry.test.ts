import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { MINDS } from '../../support/command.ts';
import { scratchFolder } from '../../support/scratch.ts';

const [SOURCE, BUILD] = ['infra/cli/main.ts', 'dist/infra/cli/main.js'];

function runBeside(files) {
  const folder = scratchFolder();
  const entry = join(folder, 'infra/cli/minds.js');
  cpSync(MINDS, entry);
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  for (const file of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `console.log('${file}');`);
  }
  return spawnSync(process.execPath, [entry], { encoding: 'utf8' });
}

test('a clone runs its source, never a stale build, and a package runs its build', () => {
  expect(runBeside([SOURCE, BUILD]).stdout).toBe(`${SOURCE}\n`);
  expect(runBeside([BUILD]).stdout).toBe(`${BUILD}\n`);
});

test('a package that npm did not build says so in one line', () => {
  expect(runBeside([])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*`prepare`.*\n$/),
  });
});
