import { afterAll, beforeEach, expect, test } from 'vitest';
import { whyNotSaved } from '../../../../functions/errand/shell/changes.ts';
import { Tree } from '../../../../functions/errand/shell/child/tree.ts';
import { FORBIDDEN_PATHS } from '../../../../functions/errand/shell/paths.ts';
import { openShell } from '../../../../functions/errand/shell/shell.ts';
import { childFolder } from '../../../support/children.ts';
import { memoryFiles } from './memory-files.ts';

const files = memoryFiles({});
const shell = openShell({ files, mode: 'write', childFolder: childFolder('shell') });
afterAll(() => shell.close());
beforeEach(() => {
  files.texts.clear();
  files.texts.set('brainstem/rules', 'obey\n').set('workspace/old', 'café\n');
  files.changes.length = 0;
});

test.for([
  ['echo é > workspace/a; echo b >> workspace/a', [['write', 'workspace/a', 'é\nb\n']]],
  ["cat > workspace/a <<'END'\n  $é ☕\nEND", [['write', 'workspace/a', '  $é ☕\n']]],
  ['grep f workspace/old | tee -a workspace/old', [['write', 'workspace/old', 'café\ncafé\n']]],
  ['sed -i s/c/C/ workspace/old', [['write', 'workspace/old', 'Café\n']]],
  [
    'mkdir -p workspace/a/b && cp -r brainstem workspace/a',
    [['write', 'workspace/a/brainstem/rules', 'obey\n']],
  ],
  [
    'cd workspace; mv old new',
    [
      ['write', 'workspace/new', 'café\n'],
      ['remove', 'workspace/old'],
    ],
  ],
  [
    'rm -r workspace/*; touch workspace/a',
    [
      ['write', 'workspace/a', ''],
      ['remove', 'workspace/old'],
    ],
  ],
  ['echo a > workspace/a; rm workspace/a', []],
  ['echo café > workspace/old; touch workspace/old', []],
  ['cd workspace; mv old old; echo a > old/a; echo a > /dev/null', []],
])('saves the net change of: %s', async ([command, changes]) => {
  await shell.run(command);
  expect(files.changes).toEqual(changes);
});

test('a command sees what the one before it saved', async () => {
  const [, output] = await Promise.all([
    shell.run('echo a > workspace/a'),
    shell.run('cat workspace/a'),
  ]);
  expect(output).toBe('a\n');
});

test.for([
  ...FORBIDDEN_PATHS.map((folder) => [`echo a > ${folder}a`, 'can never be changed']),
  ['echo a >> workspace/../brainstem/rules', 'never'],
  ['cd workspace; echo a > ../../..//brainstem/./rules', 'never'],
  ['cp workspace/old brainstem/rules', 'never'],
  ['mv workspace/old brainstem', 'never'],
  ['mv brainstem workspace', 'never'],
  ['rm -rf brainstem 2>/dev/null', 'never'],
  ['sed -i d brainstem/rules', 'never'],
  ['echo a | tee brainstem/rules', 'never'],
  ['touch brainstem/rules', 'never'],
  ['ln -s ../brainstem workspace/link', 'no links'],
  ['rm -rf /', 'Nothing was changed'],
  ['rm -rf workspace', 'only files under workspace/'],
  ['echo a > workspace2/a', 'only files under workspace/'],
  ['mkdir /tmp', 'only files under workspace/'],
  ['cd workspace; echo a > .env', 'credentials'],
  ['echo $SECRET > workspace/a', 'name of a secret'],
  ["echo a > workspace/$'a\\nb'", 'plain file name'],
  [`echo a > workspace/${'a'.repeat(200)}`, '200 bytes'],
  ['seq 30000 > workspace/a', '100000 bytes'],
  ['head -c 4 workspace/old > workspace/a', 'UTF-8'],
  ['touch workspace/{1..26}', '25 files'],
])('refuses, and saves nothing: %s', async ([command, reason]) => {
  const output = await shell.run(`echo a > /workspace/first; ${command}`);
  expect(output).toMatch(/^Refused: .*Nothing was changed\.$/);
  expect(output).toContain(reason);
  expect(files.changes).toEqual([]);
});

test('an empty folder is still there for the next command', async () => {
  await shell.run('mkdir workspace/kept');
  await shell.run('mv workspace/old workspace/kept');
  expect([...files.texts.keys()]).toContain('workspace/kept/old');
});

test('a full workspace takes changes, but no more files', async () => {
  for (let count = 1; count < 200; count += 1) files.texts.set(`workspace/${count}`, '');
  expect(await shell.run('touch workspace/more')).toContain('200 files at most');
  expect(await shell.run('mv workspace/1 workspace/more')).toBe('[no output]');
});

test('a command that is killed saves nothing', async () => {
  expect(await shell.run('echo a > workspace/a; while :; do :; done', 500)).toMatch(/^Stopped/);
  expect(files.changes).toEqual([]);
});

test('the tree and the parent each refuse by themselves', () => {
  const tree = new Tree([], 'read', () => '');
  expect(() => tree.write('/workspace/a', Buffer.from('a'))).toThrow('read-only');
  expect(whyNotSaved([{ path: 'workspace/a', text: '' }], 'read', [])).toContain('read-only');
  for (const path of ['workspace/../life/a', '/workspace/a', 'workspace/', 'ledger/a'])
    expect(whyNotSaved([{ path }], 'write', [])).toBeDefined();
});
