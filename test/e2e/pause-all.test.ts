import { afterEach, expect, test } from 'vitest';
import { TERMS } from '../../functions/core/mind/terms.ts';
import { DAY_MS, HOUR_MS } from '../../functions/core/time.ts';
import { stopPlatform } from '../../infra/cli/pause-all.ts';
import { awsError } from '../../infra/local/call.ts';
import { person } from '../support/chain.ts';
import { pay, plan } from '../support/model.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
afterEach(() => {
  world.fault = undefined;
  return world.minds('resume', '--all');
});

const notices = async (mind) =>
  (await world.minds('feed', mind.symbol, '--json'))
    .json()
    .map(({ text }) => text)
    .filter((text) => text.startsWith('The keeper'));
const callsOf = (...operations) =>
  world.calls.filter(({ operation }) => operations.includes(operation));

/** The command gets no further than its first write. */
async function pauseAllCutShort() {
  let writes = 0;
  world.fault = async (call, proceed) =>
    call.caller === 'keeper' && writes > 0
      ? awsError('AccessDeniedException', 'Cut short.')
      : proceed().finally(() => (writes += call.operation === 'TransactWriteItems'));
  expect((await world.minds('pause', '--all')).code).toBe(1);
  world.fault = undefined;
}

test('its first write stops ticks, errands and claims, and each state and feed says so', async () => {
  const mind = await world.launchAwake();
  await mind.note();
  await mind.trade(1);
  await pauseAllCutShort();
  expect((await mind.store.read(TERMS)).pausedAt).toBeUndefined();

  world.calls.length = 0;
  await mind.wake();
  expect((await world.minds('errand', mind.symbol, 'What is new?')).code).toBe(1);
  expect(callsOf('chat/completions', 'sendTransaction')).toEqual([]);
  expect((await mind.status()).state).toBe('paused');
  expect(await notices(mind)).toEqual(['The keeper paused the mind.']);
  expect((await world.minds('doctor')).stdout).toContain('cut short');

  expect((await world.minds('pause', '--all', '--json')).json().paused).toContain(mind.mint);
  expect(await notices(mind)).toEqual(['The keeper paused the mind.']);
  await world.minds('resume', '--all');
  await world.skip(HOUR_MS);
  await mind.wake();
  expect(callsOf('sendTransaction').length).toBeGreaterThan(0);
  expect(mind.requests('commit')).toHaveLength(2);
  expect(await notices(mind)).toHaveLength(2);
});

test('one mind can be resumed after a pause that was cut short, and the rest stay paused', async () => {
  const [resumed, other] = [await world.launchAwake(), await world.launchAwake()];
  await pauseAllCutShort();
  await world.minds('resume', resumed.symbol);
  expect([(await resumed.status()).state, (await other.status()).state]).toEqual([
    'awake',
    'paused',
  ]);
  expect(await notices(resumed)).toHaveLength(2);
  expect(await notices(other)).toHaveLength(1);
});

test('a tick under way makes no further call, and the move that it decided is not signed', async () => {
  const mind = await world.launchAwake();
  mind.script.commit = () => stopPlatform(world.platform).then(() => [plan()]);
  await mind.prompt();
  expect(mind.requests('commit')).toHaveLength(2);

  await world.minds('resume', '--all');
  mind.script.commit = () => stopPlatform(world.platform).then(() => [plan(), pay('0.01')]);
  await mind.prompt();
  expect(world.balance(mind.ada)).toBe(0n);
  expect((await mind.lastSteps()).at(-1).codes).toEqual(['mind_not_awake']);
});

test('an errand under way makes no further call', async () => {
  const mind = await world.launchAwake();
  const { worker } = world.model;
  world.model.worker = () =>
    stopPlatform(world.platform).then(() => [['shell', { command: 'ls' }]]);
  await world.minds('errand', mind.symbol, 'What is here?');
  await world.local.poller.drain();
  await world.skip(HOUR_MS);
  await mind.wake();
  world.model.worker = worker;
  expect(world.model.workerRequests).toHaveLength(1);
});

test('it holds a wind-down until `resume --all`', async () => {
  const mind = await world.launch();
  const holder = person();
  await world.local.chain.pump.addHolders(mind.mint, [{ owner: holder, tokens: 10n ** 9n }]);
  await mind.earn(1).wake();
  await world.minds('pause', mind.symbol);
  await world.minds('wind-down', mind.symbol);
  await world.minds('pause', '--all');
  await world.skip(4 * DAY_MS);
  await mind.wake();
  expect(world.balance(holder)).toBe(0n);
  await world.minds('resume', '--all');
  await mind.wake();
  expect(world.balance(holder)).toBeGreaterThan(0n);
});

test('no function has the shared switch in a transaction, and wake does not read it', async () => {
  const mind = await world.launchAwake();
  world.calls.length = 0;
  await mind.decide(pay('0.01'));
  const touching = world.calls.filter(({ input }) => JSON.stringify(input).includes('"pause#"'));
  expect(new Set(touching.map(({ operation }) => operation))).toEqual(new Set(['GetItem']));
  expect(touching.map(({ caller }) => caller)).not.toContain(world.functionName('wake'));
});

test('a mind that is launched meanwhile starts paused', async () => {
  await world.minds('pause', '--all');
  const mind = await world.launch();
  await mind.earn(1).wake();
  expect([(await mind.status()).state, mind.requests(), await mind.entries('purse_share')]).toEqual(
    ['paused', [], []],
  );

  await world.minds('resume', mind.symbol);
  await mind.wake();
  expect(mind.requests()).toHaveLength(2);
});
