import { afterAll, expect, test } from 'vitest';
import { openShell } from '../../../../functions/errand/shell/shell.ts';
import { childFolder } from '../../../support/children.ts';
import { memoryFiles } from './memory-files.ts';

const history = [
  { path: 'notes/plan.md', author: 'mind', message: 'Plan', text: 'wait\nsee\n' },
  { path: 'workspace/a', author: 'errand', message: 'Draft', text: 'a\n' },
  { path: 'notes/plan.md', author: 'mind', message: 'Replan', text: 'buy\nsee\n' },
  { path: 'workspace/a', author: 'errand', message: 'Tidy', deleted: true },
].map((version, index) => ({
  ...version,
  id: 'abcd'[index].repeat(12),
  at: Date.UTC(2027, 0, index + 1),
}));
const files = memoryFiles({ 'notes/plan.md': 'buy\nsee\n' }, history);
const shell = openShell({ files, mode: 'read', childFolder: childFolder('shell') });
afterAll(() => shell.close());

const HEADER =
  'commit cccccccccccc\nAuthor: mind\nDate:   Sun Jan 3 00:00:00 2027 +0000\n\n    Replan\n';
const PATCH =
  'diff --git a/notes/plan.md b/notes/plan.md\n--- a/notes/plan.md\n+++ b/notes/plan.md\n' +
  '@@ -1,2 +1,2 @@\n-wait\n+buy\n see\n';

test.for([
  ['git log --oneline', 'ddddddd Tidy\nccccccc Replan\nbbbbbbb Draft\naaaaaaa Plan\n'],
  ['git --no-pager log -1 notes/plan.md', HEADER],
  ['git log --oneline --reverse -n 2', 'ccccccc Replan\nddddddd Tidy\n'],
  [
    'git log --oneline --name-status workspace/a',
    'ddddddd Tidy\nD\tworkspace/a\nbbbbbbb Draft\nA\tworkspace/a\n',
  ],
  ["git log --format='%ad %an' --date=short -- '*.md'", '2027-01-03 mind\n2027-01-01 mind\n'],
  ['git log --pretty=format:%s aaaa..HEAD^', 'Replan\nDraft\n'],
  ['git log --format=%s --author=errand --since=2027-01-03', 'Tidy\n'],
  ['git log --format=%s -i --grep=^plan', 'Plan\n'],
  ['git show ccccccc', `${HEADER}\n${PATCH}`],
  ['cd notes; git show HEAD~2:./plan.md', 'wait\nsee\n'],
  [
    'git show HEAD:workspace/a',
    "git: path 'workspace/a' has no version in 'HEAD'\n[exit status 128]",
  ],
  ['git diff aaaa', PATCH],
  ['git diff --numstat HEAD~2 HEAD', '1\t1\tnotes/plan.md\n0\t1\tworkspace/a\n'],
  ['git diff', '[no output]'],
])('%s', async ([command, expected]) => {
  expect(await shell.run(command)).toBe(expected);
});

test.for(['git show eeee', 'git diff HEAD~9', 'git log main'])(
  '%s names no version',
  async (command) => {
    expect(await shell.run(command)).toContain('git log --oneline lists the versions');
  },
);
