import { expect, test } from 'vitest';
import { HOUR_MS } from '../../functions/core/time.ts';
import { landedFor, person } from '../support/chain.ts';
import { move } from '../support/model.ts';
import { sol, useWorld } from '../support/world.ts';

const world = useWorld();
const reasons = (mind) => landedFor(world.local.chain, mind.wallet).map(({ reason }) => reason);

test("one wake claims waiting fees, sends the keeper its share, and thinks on the whole treasury, at the fee payer's cost", async () => {
  const mind = await world.launch();
  const keepers = world.balance(world.keeperWallet);
  await mind.trade(1);
  await mind.wake();

  expect(world.balance(mind.wallet)).toBe(sol(0.7));
  expect(world.balance(world.keeperWallet) - keepers).toBe(sol(0.3));
  expect(landedFor(world.local.chain, mind.wallet)).toMatchObject([
    { reason: 'claim', payer: world.feePayer },
    { reason: 'purse_share', payer: world.feePayer },
  ]);
  expect(await mind.entries('claim')).toMatchObject([
    { transfers: [{ from: 'fee_payer', to: 'network_fees' }] },
  ]);
  expect(mind.requests('commit')[0].text).toContain('The treasury holds 0.7 SOL');
  await mind.expectBalanced();
});

test('fees are claimed only when worth far more than the claim, or when they would wake the mind', async () => {
  const mind = await world.launch();
  await mind.trade(0.002);
  await mind.wake();
  expect(reasons(mind)).toEqual([]);

  await mind.earn(0.022).wake();
  expect(reasons(mind)).toEqual(['claim']);
  expect(await mind.status()).toMatchObject({ state: 'awake', incomeSol: '0.024' });
});

test("fees are claimed on both sides of graduation, and a stranger's claim is booked just the same", async () => {
  const { pump } = world.local.chain;
  const mind = await world.launch();
  await mind.trade(0.1);
  await pump.claimAsStranger(mind.mint);
  await mind.wake();
  await mind.trade(0.2);
  await pump.graduate(mind.mint);
  await mind.trade(0.3);
  await mind.wake();
  await mind.trade(0.4);
  await pump.claimAsStranger(mind.mint);
  await mind.wake();

  expect(await mind.status()).toMatchObject({ incomeSol: '1', treasurySol: '0.7' });
  expect(await mind.audit()).toMatchObject({ waitingFeesSol: '0' });
  await mind.expectBalanced();
});

test('a changed creator stops claims and raises an alarm', async () => {
  const mind = await world.launch();
  await mind.trade(1);
  await world.local.chain.pump.setCreator(mind.mint, person());
  await mind.wake();

  expect(reasons(mind)).toEqual([]);
  expect(world.metric('CreatorChanged')).toBe(1);
  expect(await mind.status()).toMatchObject({
    state: 'asleep',
    creatorChangedAt: expect.any(String),
  });
});

test('an empty fee payer raises an alarm and buys no tick, and the claim is made once it is funded', async () => {
  const mind = await world.launch();
  const funds = world.balance(world.feePayer);
  world.local.chain.deposit(world.feePayer, 0n - funds);
  await mind.trade(1);
  await mind.wake();
  await mind.wake();
  const doctor = await world.minds('doctor');
  world.local.chain.deposit(world.feePayer, funds);

  expect(world.metric('PlatformMovesRefused')).toBe(2);
  expect(mind.requests()).toEqual([]);
  expect(doctor).toMatchObject({ code: 1, stdout: expect.stringContaining('Send it 0.1 SOL') });
  await mind.wake();
  expect(mind.requests()).toHaveLength(2);
});

test('a pause stops claims too', async () => {
  const mind = await world.launch();
  await world.minds('pause', mind.symbol);
  await mind.trade(1);
  await mind.wake();
  expect(reasons(mind)).toEqual([]);
});

test('a stale price values nothing and funds no thinking', async () => {
  const mind = await world.launchAwake();
  const { purseUsd } = await mind.status();
  await world.skip(HOUR_MS);
  world.fault = async (call, proceed) => {
    const answer = await proceed();
    if (call.operation !== 'getMultipleAccounts') return answer;
    const body = JSON.parse(answer.body);
    const pyth = body.result.value.find((account) => account?.owner.startsWith('rec5'));
    const data = Buffer.from(pyth.data[0], 'base64');
    data.writeBigInt64LE(data.readBigInt64LE(93) - 181n, 93);
    pyth.data[0] = data.toString('base64');
    return { ...answer, body };
  };
  mind.earn(1);

  expect((await mind.decide(move('fund_thinking', '0.01')))[1].codes).toEqual(['stale_price']);
  expect(world.metric('PriceUnusable')).toBe(1);
  expect(await mind.status()).toMatchObject({ unpricedShareSol: '0.3', treasurySol: '1.4' });
  expect(Number((await mind.status()).purseUsd)).toBeLessThan(Number(purseUsd));
});

test("a keeper's gift wakes a mind, and the audit holds all purses against OpenRouter's credit", async () => {
  const mind = await world.launch();
  const before = (await world.minds('audit', mind.symbol, '--json')).json();
  await world.minds('fund', mind.symbol, '$1.50');
  world.model.key = { limit_remaining: 2.5 };
  const after = (await world.minds('audit', mind.symbol, '--json')).json();

  expect([before.openRouterLeftUsd, after.openRouterLeftUsd]).toEqual([null, '2.50']);
  expect(after.owedToPursesUsd - before.owedToPursesUsd).toBeCloseTo(1.5, 9);
  expect(after.owedToPursesUsd - after.creditShortUsd).toBeCloseTo(2.5, 9);
  await mind.wake();
  expect(mind.requests()).toHaveLength(2);
  await mind.expectBalanced();
});

test.for(['curve', 'pool'])(
  'doctor simulates a launch, a claim and a buy on the %s, and sends nothing',
  async (venue) => {
    const mind = await world.launch();
    if (venue === 'pool') await world.minds('sim', 'graduate', mind.symbol);
    await mind.trade(0.5);
    world.calls.length = 0;
    const { checks } = (await world.minds('doctor', '--mint', mind.mint, '--json')).json();

    const passed = checks.filter(({ status }) => status === 'ok').map(({ check }) => check);
    expect(passed).toEqual(
      expect.arrayContaining([
        'feePayer',
        'keeperWallet',
        'price',
        'holders',
        'launch',
        'claim',
        'buy',
      ]),
    );
    expect(checks.find(({ check }) => check === 'claim').detail).toBe(
      `0.5 SOL would be claimed from the ${venue}`,
    );
    expect(
      world.calls.map(({ operation }) => operation).filter((name) => name.endsWith('Transaction')),
    ).toEqual(Array(3).fill('simulateTransaction'));
  },
);
