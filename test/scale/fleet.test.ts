import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { addNote } from '../../functions/core/memory/notes.ts';
import { PURSE } from '../../functions/core/purse/purse.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { HOUR_MS, MINUTE_MS } from '../../functions/core/time.ts';
import { connectLocal } from '../../infra/cli/platform.ts';
import { awsError, ok } from '../../infra/local/call.ts';
import { startPlatform } from '../../infra/local/platform.ts';
import { minds } from '../support/command.ts';
import { startDev } from '../support/dev.ts';
import { launchFleet } from '../support/fleet.ts';
import { startModel } from '../support/model.ts';
import { scaled } from '../support/scale.ts';
import { scratchFolder } from '../support/scratch.ts';
import { sol } from '../support/world.ts';

const MINDS = scaled(10_000);
/** Always more than may think at once. */
const AWAKE = Math.max(scaled(100), 25);
const LONG = 20 * MINUTE_MS;
vi.setConfig({ testTimeout: LONG, hookTimeout: LONG });

const dataFolder = scratchFolder();
let local, model, platform, fleet, awake, watch;
const run = (...args) => minds([...args, '--data', dataFolder, '--json']);
const storeOf = ({ mint }) => openStore(platform.database, mint);
const scriptOf = ({ symbol }, script) => model.scripts.set(`You are ${symbol}.`, script);
const wake = ({ mint }) => local.lambda.invoke(platform.outputs.wakeArn, { mint });
const resource = (type, name) =>
  local.template.resources(type).find((each) => each.name.includes(name)).properties;

beforeAll(async () => {
  model = await startModel();
  local = await startPlatform({
    dataFolder,
    port: 0,
    manual: true,
    openRouter: { url: model.url },
    intercept: (call, proceed) => watch?.(call, proceed) ?? proceed(),
  });
  platform = await connectLocal(dataFolder);
  fleet = await launchFleet(dataFolder, MINDS);
  // The last to be woken, so that the slow one's call need not outlast every other wake.
  awake = fleet.slice(-AWAKE);
  for (const { wallet } of awake) local.chain.deposit(wallet, sol(1));
});
afterAll(async () => {
  await local[Symbol.asyncDispose]();
  await model[Symbol.asyncDispose]();
});

test(`one turn wakes all ${MINDS} minds; a slow, a failing and a broken one delay no other; and no item is shared`, async () => {
  const [slow, failing, broken, ...others] = awake;
  const gate = Promise.withResolvers();
  scriptOf(slow, { commit: () => gate.promise });
  const outage = () => ({ status: 503, body: { error: { code: 503, message: 'Down' } } });
  scriptOf(failing, { commit: outage, research: outage });
  const [woken, written, checked] = [new Set(), new Set(), new Set()];
  watch = ({ caller, operation, input }) => {
    if (caller.includes('wake') && JSON.stringify(input).includes(broken.mint))
      return Promise.resolve(awsError('ValidationException', 'Broken.'));
    if (operation === 'getMultipleAccounts') woken.add(input.params[0][0]);
    for (const { Put, ConditionCheck } of input.TransactItems ?? [])
      (Put ? written : checked).add((Put?.Item ?? ConditionCheck.Key).pk.S.split('#').at(-1));
    return undefined;
  };

  // Exactly one turn of every schedule.
  const turnMs = 15 * MINUTE_MS;
  const turn = platform.control('run', { durationMs: 1.5 * turnMs - (local.clock.now() % turnMs) });
  for (const mind of others)
    await expect
      .poll(async () => (await storeOf(mind).read(PURSE)).research.endedTicks, {
        timeout: LONG,
        interval: 200,
      })
      .toBe(1);
  expect((await storeOf(slow).read(PURSE)).commit.endedTicks).toBe(0);
  gate.resolve();
  await turn;
  watch = undefined;

  expect(fleet.filter(({ wallet }) => !woken.has(wallet))).toEqual([broken]);
  expect((await storeOf(failing).read(PURSE)).commit.stall.reason).toBe('outage');
  // Only the funded wrote anything, and each only under its own mint.
  const writers = new Set([slow, failing, ...others].map(({ mint }) => mint));
  expect(written).toEqual(writers);
  expect(checked.difference(writers)).toEqual(new Set());
});

test('the end of an outage brings no more calls at once than the stack allows', async () => {
  const bound = resource('AWS::Lambda::EventSourceMapping', 'commit').ScalingConfig
    .MaximumConcurrency;
  const outage = () => ({ status: 503, body: { error: { code: 503, message: 'Down' } } });
  const turn = async () => {
    await Promise.all(awake.map(wake));
    await local.poller.drain();
  };
  local.clock.advanceTo(local.clock.now() + HOUR_MS);
  for (const mind of awake) {
    scriptOf(mind, { commit: outage, research: outage });
    await addNote(storeOf(mind), 'Have a look.', local.clock.now());
  }
  await turn();

  const full = Promise.withResolvers();
  let [inFlight, peak] = [0, 0];
  const commit = async () => {
    peak = Math.max(peak, ++inFlight);
    // Long enough for the runtime to start more threads, if it might.
    if (inFlight === bound) void sleep(5_000).then(full.resolve);
    await full.promise;
    inFlight--;
  };
  for (const mind of awake) scriptOf(mind, { commit });
  model.requests.length = 0;
  local.clock.advanceTo(local.clock.now() + 3 * HOUR_MS);
  await turn();

  expect(peak).toBe(bound);
  expect(model.requests).toHaveLength(2 * AWAKE);
  for (const mind of awake) expect((await storeOf(mind).read(PURSE)).commit.stall).toBeUndefined();
});

test('wakes that Lambda could not run are dropped, and do not pile up for the RPC', () => {
  expect(
    resource('AWS::Lambda::EventInvokeConfig', 'wake').MaximumEventAgeInSeconds,
  ).toBeLessThanOrEqual(300);
});

test('list reads many minds a request, even when DynamoDB answers only a part', async () => {
  let requests = 0;
  watch = async ({ service, operation, input }, proceed) => {
    if (service === 'dynamodb') requests++;
    const [table, ...rest] = Object.keys(input.RequestItems ?? {});
    if (operation !== 'BatchGetItem' || rest.length === 0 || requests % 5 > 0) return proceed();
    const { [table]: _, ...Responses } = (await proceed()).body.Responses;
    return ok({ Responses, UnprocessedKeys: { [table]: input.RequestItems[table] } });
  };
  const listed = (await run('list')).json();
  watch = undefined;

  expect(listed.map(({ mint }) => mint)).toEqual(fleet.map(({ mint }) => mint));
  expect(listed.filter(({ state }) => state === 'awake')).toHaveLength(AWAKE);
  expect(requests).toBeLessThan(MINDS / 2);
});

test('the whole fleet passes its audit, on an RPC that limits its rate', async () => {
  let asked = 0;
  watch = ({ service }) =>
    service === 'solana' && ++asked % 100 === 0
      ? Promise.resolve({ status: 429, body: '' })
      : undefined;
  const audit = (await run('audit')).json();
  expect(audit.ok).toBe(true);
  expect(audit.minds).toHaveLength(MINDS);
});

test('minds dev starts on it without visiting every mind', async () => {
  await local[Symbol.asyncDispose]();
  const { stdout } = await startDev(dataFolder, ['--empty', '--manual']);
  expect(stdout.match(/^F\d+ is /gm)).toHaveLength(20);
});
