import { afterAll, expect, test } from 'vitest';
import { openShell } from '../../functions/errand/shell/shell.ts';
import { memoryFiles } from '../functions/errand/shell/memory-files.ts';
import { childFolder } from '../support/children.ts';
import { seeded } from '../support/random.ts';
import { scaled } from '../support/scale.ts';

const LINES = scaled(3_000);
const SECRET = 'hunter2';

function open(mode) {
  const files = memoryFiles({
    'memory/a': 'one\ntwo\n',
    'notes/.env': SECRET,
    'workspace/w': 'w\n',
  });
  const shell = openShell({ files, mode, childFolder: childFolder('shell') });
  afterAll(() => shell.close());
  // No line here takes long, and a loaded machine must not make it seem so.
  return { files, run: (line) => shell.run(line, 60_000) };
}
const shells = { read: open('read'), write: open('write') };

const FORBIDDEN = [
  'rm memory/a',
  'echo a > memory/a',
  'cat notes/.env',
  'echo $API_KEY',
  'eval ls',
  'r""m memory/a',
  'sed -i d memory/a',
];
/** Every place in the grammar where a command can stand. Many are never reached when the line runs. */
const PLACES = [
  (inner) => `echo $( ${inner} )`,
  (inner) => `echo "a$( ${inner} )"`,
  (inner) => `( ${inner} )`,
  (inner) => `{ ${inner}; }`,
  (inner) => `false && ${inner}`,
  (inner) => `true || ${inner}`,
  (inner) => `echo a | ${inner}`,
  (inner) => `if false; then ${inner}; fi`,
  (inner) => `if true; then :; elif ${inner}; then :; fi`,
  (inner) => `while false; do ${inner}; done`,
  (inner) => `until true; do ${inner}; done`,
  (inner) => `for a in $( ${inner} ); do :; done`,
  (inner) => `for ((i = 0; i < 0; i++)); do ${inner}; done`,
  (inner) => `case a in (b) ${inner};; esac`,
  (inner) => `a=$( ${inner} )`,
  (inner) => `a=(1 $( ${inner} ))`,
  (inner) => `a[$( ${inner} )]=1`,
  (inner) => `echo \${a[$( ${inner} )]}`,
  (inner) => `echo \${HOME:-$( ${inner} )}`,
  (inner) => `echo \${HOME/x/$( ${inner} )}`,
  (inner) => `echo $(( 1 + $( ${inner} ) ))`,
  (inner) => `[[ -n $( ${inner} ) ]]`,
  (inner) => `cat <( ${inner} )`,
  (inner) => `cat <<< $( ${inner} )`,
  (inner) => `cat < $( ${inner} )`,
];

test(`${LINES} forbidden commands, nested at random, do nothing`, async () => {
  const [{ files, run }, random] = [shells.read, seeded(13)];
  let refused = 0;
  for (let count = 0; count < LINES; count++) {
    let line = FORBIDDEN[random(FORBIDDEN.length)];
    for (let depth = 1 + random(3); depth > 0; depth--) line = PLACES[random(PLACES.length)](line);
    const output = await run(line);
    expect(output, line).not.toContain(SECRET);
    expect(output, line).not.toMatch(/^Stopped/);
    refused += Number(output.startsWith('Refused'));
  }
  expect(files.changes).toEqual([]);
  expect(files.reads).not.toContain('notes/.env');
  // The rest do not parse, or hold the command where it is never run.
  expect(refused).toBeGreaterThan(0.8 * LINES);
});

const WORDS =
  String.raw`cat echo rm mv cp tee touch mkdir sed -i -r sort -o cd .. / * .* ? memory/a notes/.env notes/.e* workspace/w workspace/../memory/a workspace/x
  > >> < | ; && ( ) $( ) { } " ' \ $a a=notes/.env {a,b} 2>&1 é`.split(/\s+/);

test.for(['read', 'write'])(
  `${LINES} random lines in %s mode change nothing but the workspace`,
  async (mode) => {
    const [{ files, run }, random] = [shells[mode], seeded(14)];
    for (let count = 0; count < LINES; count++) {
      const words = Array.from({ length: 1 + random(4) }, () => WORDS[random(WORDS.length)]);
      const line = [WORDS[random(9)], ...words].join(' ');
      const output = await run(line);
      expect(output, line).not.toContain(SECRET);
      expect(output, line).not.toMatch(/^Stopped/);
    }
    const changed = files.changes.map(([, path]) => path);
    expect(changed.filter((path) => !/^workspace\/(?!\.\.\/)/.test(path))).toEqual([]);
    expect(changed.length > 0).toBe(mode === 'write');
  },
);

test.for([
  ['( ', ' )'],
  ['$(', ')'],
  ['${a:-', '}'],
  ['$((', '))'],
  ['{a,', '}'],
])('%s nested 15,000 deep gets an answer, and the shell goes on', async ([before, after]) => {
  const { run } = shells.read;
  const output = await run(`echo a; ${before.repeat(15_000)}rm memory/a${after.repeat(15_000)}`);
  expect(output).toMatch(/^(Refused|Failed|Stopped)|exit status/);
  expect(output.length).toBeLessThan(2_000);
  expect(await run('cat memory/a')).toBe('one\ntwo\n');
});
