import { afterAll, expect, test } from 'vitest';
import { openShell } from '../../../../functions/errand/shell/shell.ts';
import { childFolder } from '../../../support/children.ts';
import { memoryFiles } from './memory-files.ts';
import { lifeLog, SAMPLE_FILES } from './sample-files.ts';

const LONG_LIFE = lifeLog(10_000);
const files = memoryFiles({ ...SAMPLE_FILES, 'life/long.csv': LONG_LIFE, 'notes/.env': 'A=1\n' });
const shell = openShell({ files, mode: 'read', childFolder: childFolder('shell') });
afterAll(() => shell.close());

test('totals a 10,000-line column exactly', async () => {
  const rows = LONG_LIFE.trim().split('\n').slice(1);
  const total = rows.reduce((sum, row) => sum + BigInt(row.split(',')[4]), 0n);
  expect(total).toBeGreaterThan(9e12);
  const command = `awk -F, 'NR>1 {s+=$5} END {print s; printf "%d\\n", s}' life/long.csv`;
  expect(await shell.run(command)).toBe(`${total}\n${total}\n`);
});

test('shows output, then errors, then a status that is not 0', async () => {
  expect(await shell.run('head -1 memory/a.txt missing')).toBe(
    '==> memory/a.txt <==\napple\nhead: missing: No such file or directory\n[exit status 1]',
  );
  expect(await shell.run('true')).toBe('[no output]');
  expect(await shell.run('echo "open')).toMatch(/unexpected EOF[^]*exit status 2/);
  expect(await shell.run('ls -lh memory')).toBe(
    'total 8.0K\n-rw-r--r-- 1 mind mind 20 Jan  5  2020 a.txt\n-rw-r--r-- 1 mind mind 19 Jan  5  2020 b.txt\n',
  );
});

test('loads only the files that a command needs', async () => {
  files.reads.length = 0;
  await shell.run(
    'ls -R; find . -name "*.csv"; echo */*; test -f life/long.csv; cat memory/a.txt memory/a.txt',
  );
  expect(files.reads).toEqual(['memory/a.txt']);
});

test("the host's files are not there", async () => {
  expect(await shell.run(`cat ../../..${import.meta.filename}`)).toContain('No such file');
  expect(await shell.run('ls /..')).toBe('brainstem\nledger\nlife\nmemory\nnotes\nworkspace\n');
});

test.for([
  ['echo a > workspace/a', '> writes a file'],
  ['echo a >> notes/diary.md', '>> writes a file'],
  ['echo a &> a', 'writes a file'],
  ['echo a >& a', 'writes a file'],
  ['cat <> a', 'writes a file'],
  ['f=a; { echo a; } > $f', 'writes a file'],
  ['echo "$(echo a > a)"', 'writes a file'],
  ['cat <<END\n$(rm a)\nEND', 'rm changes files'],
  ['echo $(( $(rm a) ))', 'rm changes files'],
  ['echo ${a:-$(rm a)}', 'rm changes files'],
  ['false && tee a', 'tee changes files'],
  ['ls | xargs cat', 'use a for loop'],
  ['node -e 1', 'Calculate with awk'],
  ['python3 -c 1', 'Calculate with awk'],
  ['curl a', 'no network'],
  ['eval ls', 'Write the command itself'],
  ['c=rm; $c a', "command's name"],
  ['{rm,a}', "command's name"],
  ['/bin/rm a', 'not available'],
  ['ls() { ls; }; ls', 'functions'],
  ['ls &', 'background'],
  ['sed -ni p memory/a.txt', 'sed -i changes'],
  ['o=-i; sed $o p memory/a.txt', 'sed -i changes'],
  ["sed 'w a' memory/a.txt", 'w command'],
  ['sort -o a memory/a.txt', 'option -o'],
  ['uniq memory/a.txt a', 'would be written'],
  [String.raw`find . -exec cat {} \;`, 'find -exec'],
  ['o=-delete; find . $o', 'find -delete'],
  [`awk '{print > "a"}' memory/a.txt`, 'writes a file'],
  [`awk '{print | "sort"}' memory/a.txt`, 'cannot run commands'],
  [`awk 'BEGIN {system("ls")}'`, 'cannot run commands'],
  ['git commit -m a', 'only git log'],
  ['git log --output=a', 'option --output'],
  ['cat ~/.aws/credentials', 'credentials'],
  ['cat /proc/*/environ', 'credentials'],
  ['cd notes; cat .env 2>/dev/null', 'credentials'],
  ['d=.s; cat "${d}sh"/key', 'credentials'],
  ['echo $AWS_SESSION_TOKEN', 'name of a secret'],
  ['echo "${OPENROUTER_API_KEY:-}"', 'name of a secret'],
  ['echo ${!AWS_*}', 'name of a secret'],
  [`awk 'BEGIN {print ENVIRON["API_KEY"]}'`, 'name of a secret'],
  ['jq -n env', 'not available'],
  ['printenv', 'no environment'],
  [`echo ${'a'.repeat(120_000)}`, '120000 characters'],
])('refusal %#', async ([command, reason]) => {
  const output = await shell.run(command);
  expect(output).toMatch(/^Refused: /);
  expect(output).toContain(reason);
  expect(files.changes).toEqual([]);
});

test.for([
  'echo {1..20000}',
  'echo $((1000000000 * 1000000001))',
  'x=9007199254740993; echo $((x))',
  'echo $((1 << 40))',
  'echo $((${n[$p]:-0} + 1))',
  'ls -d */',
  String.raw`grep '\d' notes/diary.md`,
  'grep -b a memory/a.txt',
  'find . -size -1k',
  'find . -regex a',
  'stat -c %y memory/a.txt',
  'date -d 2027-02-30',
  'join ledger/amounts.txt memory/a.txt',
  "awk 'BEGIN {IGNORECASE = 1}'",
  "awk 'BEGIN {print nothing(1)}'",
  "awk 'BEGIN {print 1 / 0}'",
])('%s is refused, even with errors hidden, for want of a right answer', async (command) => {
  expect(await shell.run(`{ ${command}; } 2>/dev/null | wc -l`)).toMatch(/^Refused: /);
});

test.for([
  ['while true; do :; done', 400, 'ran for more than 0.4 s'],
  [`echo ${'a'.repeat(60)} | grep -P '(a+)+b'`, 400, 'ran for more than 0.4 s'],
  [
    `awk 'BEGIN {for (;;) a[i++] = sprintf("%9000d", i) ~ /x/ ? "" : toupper(sprintf("%9000s", i "a"))}'`,
    30_000,
    'MB of memory',
  ],
])('a runaway is stopped, and the shell works again: %s', async ([command, timeoutMs, reason]) => {
  expect(await shell.run(command, timeoutMs)).toMatch(new RegExp(`^Stopped: .*${reason}`));
  expect(await shell.run('echo again')).toBe('again\n');
});

test('cuts a long output at a line end, and says so', async () => {
  const output = await shell.run('cat life/long.csv life/long.csv life/long.csv life/long.csv');
  expect(output.length).toBeLessThan(2_000_100);
  expect(output.slice(-100)).toMatch(/\d\n\[Output cut: \d+ more characters are not shown\.\]\n$/);
});

test('throws when the files fail, even if the command hides errors', async () => {
  const broken = { ...files, read: () => Promise.reject(new Error('store is down')) };
  const other = openShell({ files: broken, mode: 'read', childFolder: childFolder('shell') });
  await expect(other.run('cat memory/a.txt 2>/dev/null')).rejects.toThrow('store is down');
  expect(await other.run('ls memory')).toBe('a.txt\nb.txt\n');
  await other.close();
});
