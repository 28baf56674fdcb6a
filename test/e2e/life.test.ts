import { expect, test } from 'vitest';
import { TRUSTED_MEMORY, UNTRUSTED_MEMORY } from '../../functions/core/memory/memory.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../functions/core/time.ts';
import { doNothing, finish, pay, plan, reply } from '../support/model.ts';
import { sol, useWorld } from '../support/world.ts';

const world = useWorld();

test('a mind earns, wakes, is refused, mends its move, and the payment lands', async () => {
  const mind = await world.launch(
    {},
    {
      commit: (_, round) =>
        round === 0
          ? [
              [
                'publish',
                { observations: ['treasury'], steps: [{ kind: 'PLAN', text: 'Pay Ada.' }] },
              ],
              pay('0.5'),
            ]
          : [['remember', { text: 'Ada is paid.' }], pay('0.03', ' ADA ')],
      research: () => [['remember', { text: 'Trade is brisk.' }], finish('Wait.')],
    },
  );
  await mind.earn(1).wake();

  expect(mind.requests().map(({ zone }) => zone)).toEqual(['commit', 'commit', 'research']);
  expect(await mind.lastSteps()).toMatchObject([
    { kind: 'OBSERVATION', by: 'platform', text: 'The treasury holds 0.7 SOL.' },
    { kind: 'PLAN', by: 'model', text: 'Pay Ada.' },
    { kind: 'DOUBT', by: 'platform', codes: ['move_cap', 'daily_cap', 'weekly_pay_cap'] },
    { kind: 'DECISION', by: 'platform', text: 'Decided to pay 0.03 SOL to ada.' },
    { kind: 'OBSERVATION', signature: expect.any(String) },
  ]);
  expect(world.balance(mind.ada)).toBe(sol(0.03));
  // 0.3 SOL at $150, less 5.5%, less three calls at a tenth of a cent.
  expect(await mind.status()).toMatchObject({
    state: 'awake',
    treasurySol: '0.66999',
    purseUsd: '42.522',
    commit: { balanceUsd: '14.173' },
  });
  expect(await mind.store.latest(TRUSTED_MEMORY, 9)).toMatchObject([
    { text: 'Ada is paid.', sources: ['chain', 'price'] },
  ]);
  expect(await mind.store.latest(UNTRUSTED_MEMORY, 9)).toMatchObject([{ text: 'Trade is brisk.' }]);
  await mind.expectBalanced();

  mind.script.commit = undefined;
  await mind.prompt('Well done.');
  expect(mind.requests('commit').at(-1).body.messages[1].content).toMatch(
    /Ada is paid[^]*Paid 0.03 SOL to ada[^]*New notes[^]*Well done/,
  );
});

test('a sleeping mind spends nothing, and its idle wake writes nothing', async () => {
  const mind = await world.launch();
  await mind.earn(0.02).wake();
  await mind.note();
  const before = await mind.purse();
  for (let day = 0; day < 5; day++) {
    await world.skip(DAY_MS);
    await mind.wake();
  }
  world.calls.length = 0;
  await mind.wake();

  const operations = world.calls
    .filter(({ service }) => service !== 'secretsmanager')
    .map(({ operation }) => operation);
  expect(operations).toEqual(['GetItem', 'GetItem', 'GetItem', 'GetItem', 'getMultipleAccounts']);
  expect(mind.requests()).toEqual([]);
  expect(await mind.purse()).toEqual(before);
  expect(await mind.status()).toMatchObject({ state: 'asleep', purseUsd: '0.8505' });

  await mind.earn(0.004).wake();
  expect((await mind.ticks()).map(({ id }) => id)).toEqual(['C1', 'R1']);
});

test('eleven wakes with no news call no model, and neither does dust', async () => {
  const mind = await world.launchAwake();
  for (let wake = 0; wake < 11; wake++) {
    await world.skip(15 * MINUTE_MS);
    await mind.earn(0.000001).wake();
  }
  expect(mind.requests()).toHaveLength(2);

  await mind.earn(0.5).wake();
  expect((await mind.ticks()).slice(2)).toMatchObject([
    { id: 'C2', reason: 'income' },
    { id: 'R2', reason: 'income' },
  ]);
  await world.skip(25 * HOUR_MS);
  await mind.wake();
  expect((await mind.ticks()).slice(4)).toMatchObject([
    { reason: 'explore' },
    { reason: 'explore' },
  ]);
});

test('duplicate wakes and messages book once and buy no second tick', async () => {
  const mind = await world.launch();
  world.fault = async (call, proceed) => {
    if (call.operation === 'SendMessage')
      await world.local.sqs.request('SendMessage', {
        ...call.input,
        MessageDeduplicationId: `again-${call.input.MessageDeduplicationId}`,
      });
    return proceed();
  };
  mind.earn(1);
  await Promise.all(Array.from({ length: 6 }, () => mind.wake()));
  await world.skip(MINUTE_MS);
  await mind.wake();

  expect(mind.requests().map(({ zone }) => zone)).toEqual(['commit', 'research']);
  expect(await mind.entries('income')).toHaveLength(1);
  await mind.expectBalanced();
});

test('a lost message is sent again by the next wake', async () => {
  const mind = await world.launch();
  world.fault = (call, proceed) =>
    call.operation === 'SendMessage' ? { status: 200, body: {} } : proceed();
  await mind
    .earn(1)
    .wake()
    .catch(() => undefined);
  expect(mind.requests()).toEqual([]);

  world.fault = undefined;
  await mind.wake();
  expect((await mind.ticks()).map(({ id }) => id)).toEqual(['C1', 'R1']);
});

test("two minds never see each other's money or memory", async () => {
  const remembering = (text) => ({
    commit: () => [['remember', { text: `${text} commit` }], doNothing],
    research: (_, round) =>
      round === 0
        ? [
            ['read_record', { ticks: 9 }],
            ['recall', { words: 'research' }],
          ]
        : [['remember', { text: `${text} research` }], finish(text)],
  });
  const rich = await world.launch({}, remembering('walnut'));
  const poor = await world.launch({}, remembering('pebble'));
  await Promise.all([rich.earn(3.21).wake(), poor.earn(0.11).wake()]);
  await rich.note('walnut note');
  world.calls.length = 0;
  await poor.prompt('pebble note');
  expect(JSON.stringify(world.calls)).not.toContain(rich.mint);
  await rich.wake();

  const seenBy = (mind) =>
    mind
      .requests()
      .map(({ text }) => text)
      .join();
  expect(seenBy(rich)).toMatch(/walnut commit[^]*walnut research/);
  expect(seenBy(rich)).not.toMatch(/pebble|0\.077 SOL/);
  expect(seenBy(poor)).toMatch(/0\.077 SOL/);
  expect(seenBy(poor)).not.toMatch(/walnut|2\.247 SOL/);
  expect(rich.wallet).not.toBe(poor.wallet);
  expect([world.balance(rich.wallet), world.balance(poor.wallet)]).toEqual([
    sol(2.247),
    sol(0.077),
  ]);
});

test('an account that cannot cover a call sleeps alone, until it holds its part of a dollar again', async () => {
  const mind = await world.launch(
    {},
    { commit: (request) => reply(request, [doNothing], { cost: 0.03 }) },
  );
  await mind.earn(0.024).wake();
  for (let tick = 0; tick < 20 && (await mind.purse()).commit.awake; tick++) await mind.prompt();
  expect(await mind.status()).toMatchObject({
    state: 'awake',
    commit: { awake: false },
    research: { awake: true },
  });

  const calls = mind.requests('commit').length;
  await mind.earn(0.01).prompt();
  expect(mind.requests('commit')).toHaveLength(calls);
  await mind.earn(0.02).wake();
  expect(mind.requests('commit')).toHaveLength(calls + 1);
  await mind.expectBalanced();
});

test('a lagging node cannot fake income after a payment', async () => {
  const mind = await world.launchAwake({}, { commit: () => [plan(), pay('0.03')] });
  let staleView;
  world.fault = async (call, proceed) => {
    const answer = await proceed();
    if (call.operation === 'getMultipleAccounts') staleView ??= answer;
    return answer;
  };
  await mind.prompt();
  world.fault = (call, proceed) =>
    call.operation === 'getMultipleAccounts' ? staleView : proceed();
  world.calls.length = 0;

  expect(await mind.wake()).toMatchObject({ chainUnreadable: true });
  const { input } = world.calls.find(({ service }) => service === 'solana');
  expect(input.params[1]).toMatchObject({ minContextSlot: Number((await mind.books()).slot) });
  world.fault = undefined;
  expect(await mind.entries('income')).toHaveLength(1);
  await mind.expectBalanced();
});

test('a payment that lands between a wake reading the chain and booking cannot fake income', async () => {
  const mind = await world.launchAwake({}, { commit: () => [plan(), pay('0.03')] });
  mind.earn(0.001);
  world.fault = async (call, proceed) => {
    if (call.operation !== 'getMultipleAccounts') return proceed();
    const viewBefore = await proceed();
    world.fault = undefined;
    await mind.prompt();
    return viewBefore;
  };
  await mind.wake();

  expect(await mind.status()).toMatchObject({ incomeSol: '1.001', treasurySol: '0.67069' });
  await mind.expectBalanced();
});

test('a wallet that holds less than its books stops payments, raises a metric and fails the audit', async () => {
  const mind = await world.launchAwake({}, { commit: () => [plan(), pay('0.03')] });
  await mind.earn(-0.2).prompt();

  expect((await mind.lastSteps())[1].codes).toEqual(['books_disagree']);
  expect(world.metric('BooksDisagree')).toBeGreaterThan(0);
  const audit = await world.minds('audit', mind.symbol);
  expect(audit).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('0.2 SOL less than the books say'),
  });
});

test('a paused mind books its income and does not think, until it is resumed', async () => {
  const mind = await world.launch();
  await world.minds('pause', mind.symbol);
  await mind.earn(1).wake();
  expect(await mind.status()).toMatchObject({ state: 'paused', treasurySol: '0.7' });
  expect(mind.requests()).toEqual([]);

  await world.minds('resume', mind.symbol);
  await mind.wake();
  expect(mind.requests()).toHaveLength(2);
});
