import { beforeEach, expect, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../functions/core/time.ts';
import { awsError, ok } from '../../infra/local/call.ts';
import { pay } from '../support/model.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const QUOTA = { free_model_daily_requests: { limit: 1_000, used: 10 } };
beforeEach(() => {
  world.model.key = { ...QUOTA, limit_remaining: 10_000 };
  world.logs.length = 0;
});

const raised = () =>
  world.logs.flatMap((line) => line._aws?.CloudWatchMetrics[0].Metrics[0].Name ?? []);

/** Fires the stack's own schedules, and gives the metrics that they wrote. */
async function watch() {
  world.logs.length = 0;
  for (const { properties } of world.local.template.resources('AWS::Scheduler::Schedule'))
    await world.local.lambda.invoke(properties.Target.Arn, JSON.parse(properties.Target.Input));
  return raised();
}

async function doctor() {
  const result = await world.onStack(['doctor', '--json']);
  const checks = result
    .json()
    .checks.map(({ check, status, detail }) => [check, `${status}: ${detail}`]);
  return { code: result.code, ...Object.fromEntries(checks) };
}

async function withEmptyFeePayer(work) {
  const funds = world.balance(world.feePayer);
  world.local.chain.deposit(world.feePayer, 0n - funds);
  return work().finally(() => world.local.chain.deposit(world.feePayer, funds));
}

const noSecrets = async (call, proceed) =>
  call.operation === 'GetSecretValue' && call.caller === 'keeper'
    ? awsError('ResourceNotFoundException', 'No value.')
    : proceed();

test('on a new stack the watch is silent, and doctor names each step of the set-up', async () => {
  expect(await withEmptyFeePayer(watch)).toEqual([]);
  world.fault = noSecrets;
  expect(await doctor()).toMatchObject({
    code: 1,
    key: expect.stringMatching(/^failed.*minds secrets set/),
    rpc: expect.stringMatching(/^failed.*minds secrets set/),
    keeperWallet: expect.stringMatching(/^failed.*--keeper-wallet/),
    alarms: expect.stringMatching(/^failed.*--alarm-email/),
    feePayer: expect.stringMatching(/^skipped/),
    seed: expect.stringMatching(/^ok/),
  });
});

test('the watch raises low credit, unknown credit and a low fee payer, and nothing when all is well', async () => {
  const minds = [await world.launch(), await world.launch()];
  for (const mind of minds) await world.minds('fund', mind.symbol, '5');
  world.model.key.limit_remaining = 10;
  expect(await watch()).toEqual([]);
  world.model.key.limit_remaining = 9.99;
  expect(await watch()).toEqual(['CreditLow']);
  expect((await doctor()).credit).toMatch(/^failed.*add \$0.01/);
  world.model.key.limit_remaining = null;
  expect(await watch()).toEqual(['CreditLow']);
  expect((await doctor()).credit).toMatch(/^warning.*give the key a limit/);
  const { key } = world.model;
  world.model.key = undefined;
  expect((await doctor()).credit).toMatch(/^skipped.*needs a working key/);
  world.model.key = key;
  world.model.key.limit_remaining = 10;
  expect(await withEmptyFeePayer(watch)).toEqual(['FeePayerLow']);
  world.fault = async (call, proceed) =>
    call.operation === 'getBalance' ? { status: 503, body: '' } : proceed();
  expect(await watch()).toEqual(['WatchFailed']);
});

test('an outage raises its alarm at once, and a long stall names its mind until it is paused', async () => {
  const down = () => ({ status: 503, body: { error: { code: 503, message: 'Down' } } });
  const mind = await world.launchAwake({}, { commit: down });
  await mind.prompt();
  expect(raised()).toContain('OpenRouterDown');
  expect(await watch()).toEqual([]);
  await world.skip(6 * HOUR_MS);
  expect(await watch()).toEqual(['LongStalls']);
  expect(world.logs).toContainEqual(expect.objectContaining({ mint: mind.mint, reason: 'outage' }));
  await world.minds('pause', mind.symbol);
  expect(await watch()).toEqual([]);
  for (const { _aws } of world.logs.filter((line) => line._aws))
    expect(_aws.CloudWatchMetrics[0].Dimensions).toEqual([['service']]);
});

test('a move that stays open raises its alarm, with the dimension that the alarm reads', async () => {
  const mind = await world.launchAwake();
  world.fault = async (call, proceed) =>
    call.operation === 'getLatestBlockhash' ? { status: 503, body: '' } : proceed();
  await mind.decide(pay('0.01'));
  await world.skip(2 * HOUR_MS).then(mind.wake);
  expect(raised()).not.toContain('MovesStuck');
  await world.skip(2 * HOUR_MS).then(mind.wake);

  const line = world.logs.find((each) => each._aws && 'MovesStuck' in each);
  const { properties } = world.local.template
    .resources('AWS::CloudWatch::Alarm')
    .find((alarm) => alarm.properties.MetricName === 'MovesStuck');
  expect(line._aws.CloudWatchMetrics).toMatchObject([
    { Namespace: properties.Namespace, Dimensions: [['service']] },
  ]);
  expect(properties.Dimensions).toEqual([{ Name: 'service', Value: line.service }]);
  world.fault = undefined;
  await world.skip(HOUR_MS).then(mind.wake);
});

test('a job that fails every time is listed, and runs once when it is sent again', async () => {
  const mind = await world.launchAwake();
  const list = async () => (await world.minds('dead-letters', 'list', '--json')).json();
  world.fault = async (call, proceed) =>
    call.caller === world.functionName('commit') && call.service === 'dynamodb'
      ? awsError('ValidationException', 'Broken.')
      : proceed();
  await mind.prompt();
  for (let turn = 0; turn < 6; turn++) await world.skip(3 * MINUTE_MS);
  world.fault = undefined;

  const letters = [{ queue: 'commit', job: 'tick', mint: mind.mint }];
  expect(await list()).toMatchObject(letters);
  expect(await list()).toMatchObject(letters);
  expect((await doctor()).deadLetters).toMatch(/^warning: 1 waiting/);
  expect((await world.minds('dead-letters', 'retry', '--json')).json().sent).toBe(1);
  await world.local.poller.drain();
  expect(mind.requests('commit')).toHaveLength(2);
  expect(await list()).toEqual([]);
});

test('alarms count as reaching the keeper only once the address is confirmed', async () => {
  const set = (address) => world.onStack(['secrets', 'set', '--alarm-email', address]);
  expect((await set('ada at example.com')).stderr).toContain('--alarm-email: give one address');
  expect((await set('ada@example.com')).stdout).toContain('follow the link');
  expect((await doctor()).alarms).toMatch(/^failed.*ada@example.com follows the link/);
  world.fault = async (call, proceed) => {
    const answer = await proceed();
    return call.service === 'sns'
      ? ok(answer.body.replace('PendingConfirmation', 'arn:1'))
      : answer;
  };
  expect(await doctor()).toMatchObject({
    alarms: 'ok: go to ada@example.com',
    freeQuota: expect.stringMatching(/^ok.* errands a mind a day/),
  });
  expect((await world.minds('doctor')).code).toBe(0);
});

test('doctor finds a schedule that is missing, off or aimed elsewhere, a small quota and another seed', async () => {
  const [missing, off, astray] = [await world.launch(), await world.launch(), await world.launch()];
  world.fault = async ({ operation, input }, proceed) => {
    if (operation === 'GetAccountSettings')
      return ok({ AccountLimit: { ConcurrentExecutions: 10 } });
    if (input.event?.ask === 'wallet') return ok({ address: world.feePayer });
    if (input.Name === missing.mint) return awsError('ResourceNotFoundException', 'None.', 404);
    const answer = await proceed();
    if (input.Name === off.mint) return ok({ ...answer.body, State: 'DISABLED' });
    return input.Name === astray.mint ? ok({ ...answer.body, Target: { Arn: 'old' } }) : answer;
  };
  world.model.key.free_model_daily_requests = { limit: 50, used: 0 };
  expect(await doctor()).toMatchObject({
    schedules: expect.stringContaining(
      `failed: Nothing wakes ${missing.symbol}, ${off.symbol}, ${astray.symbol}.`,
    ),
    concurrency: expect.stringMatching(/^warning.*Service Quotas/),
    freeQuota: expect.stringMatching(/^warning.*Buying \$10/),
    seed: expect.stringMatching(/^failed.*Put your copy back/),
  });
});

test('a new OpenRouter key is in use within five minutes, with no deploy', async () => {
  const mind = await world.launchAwake();
  await world.onStack(['secrets', 'set'], { OPENROUTER_API_KEY: 'sk-or-rotated' });
  await world.skip(5 * MINUTE_MS);
  const read = [];
  world.fault = async (call, proceed) => {
    const answer = await proceed();
    if (call.caller === world.functionName('commit')) read.push(answer.body.SecretString);
    return answer;
  };
  await mind.prompt();
  expect(read).toContain('sk-or-rotated');
  expect(mind.requests().at(-1).headers.authorization).toBe('Bearer sk-or-rotated');
});

test('a command that is newer or older than its stack says so, and a newer one can still pause', async () => {
  const describedAs = (change) => async (call, proceed) => {
    const answer = await proceed();
    if (call.service !== 'cloudformation') return answer;
    const { outputs } = world.platform;
    return ok(
      answer.body.replace(JSON.stringify(outputs), JSON.stringify({ ...outputs, ...change })),
    );
  };
  world.fault = describedAs({ format: 99 });
  expect((await world.onStack(['list'])).stderr).toContain('command is older than the stack');
  world.fault = describedAs({ format: undefined, operations: undefined });
  expect((await world.onStack(['dead-letters', 'list'])).stderr).toMatch(/is newer.*cdk deploy/);
  expect((await world.onStack(['pause', '--all'])).code).toBe(0);
});
