import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openShell } from '../../../../functions/errand/shell/shell.ts';
import { childFolder } from '../../../support/children.ts';
import { scratchFolder } from '../../../support/scratch.ts';
import { memoryFiles } from './memory-files.ts';
import { SAMPLE_FILES } from './sample-files.ts';

const ONE_LINERS = readFileSync(join(import.meta.dirname, 'one-liners.txt'), 'utf8')
  .trim()
  .split('\n');

const folder = scratchFolder();
for (const [path, text] of Object.entries(SAMPLE_FILES)) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}
const bash = (command) =>
  spawnSync('bash', ['-c', command], {
    cwd: folder,
    env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8', TZ: 'UTC' },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  }).stdout ?? '';

const reports = (program, maker) => bash(`${program} --version`).includes(maker);
const hasGnu = ['bash', 'sort', 'grep', 'sed', 'find', 'diff'].every((name) =>
  reports(name, 'GNU'),
);
const absent = Object.entries({ awk: 'GNU', jq: 'jq', column: 'util-linux', rev: 'util-linux' })
  .filter(([program, maker]) => !reports(program, maker))
  .map(([program]) => program);

const files = memoryFiles(SAMPLE_FILES);
const shell = openShell({ files, mode: 'read', childFolder: childFolder('shell') });
afterAll(() => shell.close());

test.for(ONE_LINERS)('%s', async (line, { skip }) => {
  skip(!hasGnu, "needs GNU's bash, coreutils, grep, sed, findutils and diffutils");
  const missing = absent.find((program) => new RegExp(`\\b${program}\\b`).test(line));
  skip(missing !== undefined, `needs ${missing === 'awk' ? 'gawk as awk' : missing}`);
  // Output and status must agree. The wording of errors need not.
  const command = `{ ${line}\n} 2>/dev/null; echo "status $?"`;
  expect(await shell.run(command)).toBe(bash(command));
});
