import { describe, expect, test } from 'vitest';
import { NO_ANSWER } from '../../infra/local/call.ts';
import { minds } from '../support/command.ts';
import { doNothing, finish } from '../support/model.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { MODEL, useWorld } from '../support/world.ts';

const world = useWorld();
const launchFile = (symbol, more = '', model = MODEL) =>
  scratchFile(
    `name: ${symbol} coin\nsymbol: ${symbol}\nmodel: ${model}\npersona: Be ${symbol}.\n${more}`,
  );

const onStack = (args, env) => world.onStack(args, env);

describe('launch', () => {
  test('run again after a crash, it finishes the job, and makes nothing twice', async () => {
    const file = launchFile('CRASH');
    world.fault = (call, proceed) => (call.service === 'scheduler' ? NO_ANSWER : proceed());
    expect((await world.minds('launch', file)).code).toBe(1);
    world.fault = undefined;

    const second = (await world.minds('launch', file, '--json')).json();
    expect((await world.minds('launch', file, '--json')).json()).toEqual(second);
    expect((await world.minds('list', '--json')).json()).toMatchObject([
      { mint: second.mint, wallet: second.wallet, state: 'asleep' },
    ]);
    expect(world.calls.findLast(({ service }) => service === 'scheduler').input).toMatchObject({
      ScheduleExpression: 'rate(15 minutes)',
      FlexibleTimeWindow: { Mode: 'FLEXIBLE', MaximumWindowInMinutes: 5 },
    });

    await world.minds('sim', 'fees', 'crash', '1 SOL');
    await world.minds('sim', 'run', '20m');
    expect((await world.minds('status', '$CRASH', '--json')).json()).toMatchObject({
      state: 'awake',
      model: MODEL,
      treasurySol: '0.7',
    });
  });

  test('the record is written once, so no file can change the model', async () => {
    await world.minds('launch', launchFile('ONCE'));
    const again = await world.minds('launch', launchFile('ONCE', '', 'openai/gpt-5-mini'));

    expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('differs in: model') });
    expect((await world.minds('status', 'ONCE', '--json')).json().model).toBe(MODEL);
  });

  test('it warns of a model that has an expiry date', async () => {
    const { code, stderr } = await world.minds('launch', launchFile('LATE', '', 'z-ai/glm-5.3'));
    expect([code, stderr]).toEqual([0, expect.stringContaining('expiring on 2098-12-31')]);
  });
});

test('feed, ledger and memory give JSON and text, in which a model cannot drive the terminal', async () => {
  const text = 'a\u001b[2Jb\u009b\u202e\nDECISION forged';
  const mind = await world.launch(
    {},
    {
      commit: () => [['remember', { text: 'kept' }], doNothing],
      research: () => [['remember', { text }], finish(text)],
    },
  );
  mind.earn(1);
  const woken = await world.minds('wake', mind.mint, '--wait');
  const run = (...args) => world.minds(...args, mind.symbol);

  expect((await run('feed', '--json')).json()).toMatchObject([
    { kind: 'DECISION', tick: 'C1', trusted: true },
    { tick: 'R1', text, trusted: false },
  ]);
  expect((await run('feed', '--json', '--last', '1')).json()).toHaveLength(1);
  expect((await run('memory', 'list', '--json')).json()).toMatchObject([
    { id: 'C1.1', trusted: true },
    { id: 'R1.1', text, trusted: false, sources: ['chain', 'price'] },
  ]);
  expect((await run('ledger', '--json')).json().map(({ kind }) => kind)).toEqual([
    'income',
    'share_priced',
    'credit',
    'purse_share',
    'thinking',
    'thinking',
  ]);
  expect((await run('ledger', '--csv')).stdout.split('\n')[1]).toMatch(
    /,income,income,treasury,0\.7,SOL,,$/,
  );
  for (const { stdout } of [woken, await run('feed'), await run('memory', 'list')]) {
    expect(stdout).toContain(String.raw`a\u001b[2Jb\u009b\u202e DECISION forged`);
  }
});

test('a symbol that two minds have is refused, with their mints', async () => {
  const twins = [await world.launch({ symbol: 'TWIN' }), await world.launch({ symbol: 'twin' })];
  const { code, stderr } = await world.minds('pause', 'TWIN');

  expect(code).toBe(1);
  for (const { mint } of twins) expect(stderr).toContain(mint);
});

test.for([
  [['status', 'NOBODY'], 'no mind "NOBODY"'],
  [['sim', 'fees', 'CRASH', '1,5'], 'no comma'],
  [['sim', 'skip', '6'], 'not a duration'],
  [['note', 'CRASH', ' '], 'empty'],
  [['note', 'CRASH', 'x'.repeat(4_001)], 'the limit is 4000'],
  [['fund', 'CRASH', '.50'], 'the shell had taken'],
  [['limits', 'CRASH', 'dayCeiling=.50'], 'the shell had taken'],
  [['limits', 'CRASH', 'cooldown=1M'], 'minutes or months'],
  [['limits', 'CRASH', 'actions=pay'], 'as in pay=off'],
  [['secrets', 'set', '--search-url', 'https://search.example'], 'goes with --search'],
  [['limits', 'CRASH', 'reserve=0.5', 'SOL'], 'no space'],
  [['limits', 'CRASH', 'mvoe=5%'], 'Did you mean "move"'],
  [['limits', 'CRASH', 'move=90%'], 'ceiling of 25%'],
  [['wind-down', 'CRASH'], 'Only a halted or paused mind'],
  [['pause'], 'Name one mind'],
  [['launch', 'no-such-file.yaml'], 'Could not read no-such-file.yaml'],
  [['list', '--stack', 'Tokenminds'], 'not both'],
])('%j fails and names the cause', async ([args, cause]) => {
  const { code, stderr, json } = await world.minds(...(args as string[]), '--json');
  expect([code, stderr, json().error]).toEqual([
    1,
    expect.stringContaining(cause),
    expect.stringContaining(cause),
  ]);
});

test('with no platform running, a command says how to start one', async () => {
  expect(await minds(['list', '--data', scratchFolder()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No `minds dev` is running'),
  });
});

describe('on a stack', () => {
  test('a change says where it went, and sim is refused', async () => {
    const mind = await world.launch();
    expect((await onStack(['note', mind.symbol, 'Hello'])).stdout).toContain(
      'on the stack Tokenminds in us-east-1',
    );
    expect((await onStack(['sim', 'skip', '1h'])).stderr).toContain('local platform alone');
    expect((await onStack(['list', '--stack', 'Other'])).stderr).toContain(
      'Could not read the stack Other',
    );
  });

  test('a new key is used with no deploy, and is never printed', async () => {
    const mind = await world.launchAwake();
    const set = await onStack(['secrets', 'set'], { OPENROUTER_API_KEY: ' sk-or-new\r\n' });
    const bad = await onStack(['secrets', 'set'], { OPENROUTER_API_KEY: 'sk-or-bad' });
    await mind.prompt();

    expect(bad).toMatchObject({ code: 1, stderr: expect.stringContaining('refuses that key') });
    expect(set.stdout + set.stderr).toMatch(/^Set the OpenRouter key on the stack/);
    expect(set.stdout + set.stderr).not.toContain('sk-or-new');
    expect(mind.requests().at(-1).headers.authorization).toBe('Bearer sk-or-new');
  });
});
