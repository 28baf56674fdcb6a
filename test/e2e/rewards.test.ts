import { expect, test } from 'vitest';
import { coinOf } from '../../functions/core/chain/wallet-view.ts';
import { sum } from '../../functions/core/money.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../functions/core/time.ts';
import { NO_ANSWER } from '../../infra/local/call.ts';
import { landedFor, person } from '../support/chain.ts';
import { move } from '../support/model.ts';
import { scaled } from '../support/scale.ts';
import { sol, useWorld } from '../support/world.ts';

const world = useWorld();
const TOKEN = 1_000_000n;
const holding = (tokens) => ({ owner: person(), tokens: BigInt(tokens) * TOKEN });
const paid = (holders) => holders.map(({ owner }) => world.balance(owner));
const add = (mind, holders) => world.local.chain.pump.addHolders(mind.mint, holders);

/** An awake mind whose holders were counted an hour ago. */
async function heldBy(holders, income = 1) {
  const mind = await world.launch();
  await add(mind, holders);
  await mind.earn(income).wake();
  await world.skip(HOUR_MS);
  return mind;
}

test('a reward is pro rata to the lamport, and leaves out pools, the mind, latecomers and what rent would reject', async () => {
  const [steady, toppedUp, halved, latecomer, tinyAndNew, tinyAndKnown] = [
    10_000, 10_000, 20_000, 900_000, 100, 100,
  ].map(holding);
  const mind = await world.launch();
  const { pool } = await coinOf(mind);
  await add(mind, [
    steady,
    toppedUp,
    halved,
    tinyAndNew,
    tinyAndKnown,
    { owner: mind.wallet, tokens: 10n ** 12n },
    { owner: pool, tokens: 10n ** 12n },
  ]);
  world.local.chain.deposit(tinyAndKnown.owner, sol(1));
  await mind.earn(1).wake();
  await world.skip(HOUR_MS);
  await add(mind, [
    latecomer,
    { ...toppedUp, tokens: 10n ** 12n },
    { ...halved, tokens: -10_000n * TOKEN },
  ]);
  await mind.decide(move('reward_holders', '0.030100001'));

  expect(paid([steady, toppedUp, halved]).toSorted((a, b) => Number(a - b))).toEqual([
    10_000_000n,
    10_000_000n,
    10_000_001n,
  ]);
  expect(paid([latecomer, tinyAndNew, tinyAndKnown, { owner: pool }])).toEqual([
    0n,
    0n,
    sol(1) + 100_000n,
    0n,
  ]);
  await mind.expectBalanced();
});

test('a first reward waits for a second count, unpublished, while income is still booked', async () => {
  const [early, late] = [holding(1), holding(1)];
  const mind = await world.launch();
  await add(mind, [early]);
  await mind.earn(1).wake();
  await mind.decide(move('reward_holders', '0.05'));
  await add(mind, [late]);
  await world.skip(30 * MINUTE_MS);
  await mind.earn(1).wake();
  expect(await mind.status()).toMatchObject({ movesInFlight: 1, treasurySol: '1.4' });
  expect((await world.minds('feed', mind.symbol)).stdout).not.toContain('reward');

  await world.skip(30 * MINUTE_MS);
  await mind.wake();
  expect(paid([early, late])).toEqual([sol(0.05), 0n]);
});

test('a reward whose holders cannot be listed waits, and fees are still claimed', async () => {
  const mind = await heldBy([holding(1)]);
  world.fault = (call, proceed) =>
    call.operation === 'getProgramAccounts' ? { status: 410, body: '' } : proceed();
  await mind.decide(move('reward_holders', '0.05'));
  await mind.trade(1);
  await world.skip(15 * MINUTE_MS);
  await mind.wake();
  expect(await mind.status()).toMatchObject({ incomeSol: '2', movesInFlight: 1 });
  expect(world.metric('MovesDelayed')).toBeGreaterThan(0);
  expect((await world.minds('doctor')).stdout).toContain("does not list a token's holders");

  world.fault = undefined;
  await world.skip(HOUR_MS);
  await mind.wake();
  expect(await mind.entries('reward_holders')).toHaveLength(1);
});

test('with nobody to pay, a reward is refused', async () => {
  expect((await (await heldBy([])).decide(move('reward_holders', '0.05'))).at(-1).codes).toEqual([
    'no_holders',
  ]);
});

test('a holder whom the chain rejects does not stop the others', async () => {
  const holders = [holding(1), { owner: '11111111111111111111111111111111', tokens: TOKEN }];
  const mind = await heldBy(holders);

  expect((await mind.decide(move('reward_holders', '0.05'))).at(-1).text).toMatch(
    /^Shared 0.025 SOL among 1 holder,/,
  );
  await mind.expectBalanced();
});

test(
  `a reward to ${scaled(10_000)} holders spans invocations, crashes and a pause, and pays nobody twice`,
  { timeout: 900_000 },
  async () => {
    const holders = Array.from({ length: scaled(10_000) }, (_, index) =>
      holding(1_000 + (index % 500)),
    );
    const mind = await heldBy(holders, 300);
    let sends = 0;
    world.fault = async (call, proceed) => {
      const answer = await proceed();
      if (call.operation !== 'sendTransaction') return answer;
      if (++sends === 5) await world.minds('pause', mind.symbol);
      // Its time runs out, or it dies with a transaction sent and not booked.
      if (sends % 40 === 20) world.local.clock.advanceTo(world.local.clock.now() + 5 * MINUTE_MS);
      if (sends % 40 === 0) await world.kill('settle');
      return sends % 40 === 0 ? NO_ANSWER : answer;
    };
    await mind.decide(move('reward_holders', '20'));
    await world.skip(HOUR_MS);
    await mind.wake();
    expect(paid(holders).filter(Boolean)).toHaveLength(75);

    await world.minds('resume', mind.symbol);
    while ((await mind.books()).intents.length > 0)
      await world.skip(31 * MINUTE_MS).then(() => mind.wake());
    const whole = sum(holders.map(({ tokens }) => tokens));
    expect(
      new Set(
        holders.map(({ owner, tokens }) => world.balance(owner) - (sol(20) * tokens) / whole),
      ),
    ).toEqual(new Set([0n, 1n]));
    expect(sum(paid(holders))).toBe(sol(20));
    await mind.expectBalanced();
  },
);

test('a wind-down gives the treasury and later income to the holders after three days, for good', async () => {
  const holders = [holding(3), holding(1)];
  const mind = await heldBy(holders);
  const run = (...args) => world.minds(...args, mind.symbol);
  await run('pause');
  await run('wind-down');
  const farmer = holding(1_000);
  await add(mind, [farmer]);
  for (const waitMs of [DAY_MS, DAY_MS]) await world.skip(waitMs).then(() => mind.wake());
  expect((await world.minds('resume', '--all')).stderr).toContain('left to its wind-down');
  await world.skip(DAY_MS - HOUR_MS);
  await mind.wake();
  expect(paid(holders)).toEqual([0n, 0n]);
  expect((await run('feed')).stdout).toContain('announced a wind-down');

  await world.skip(HOUR_MS);
  await mind.wake();
  expect(paid(holders)).toEqual([sol(0.52425), sol(0.17475)]);
  await add(mind, [{ ...farmer, tokens: -farmer.tokens }]);
  await mind.trade(2);
  for (const waitMs of [DAY_MS, HOUR_MS]) await world.skip(waitMs).then(() => mind.wake());
  expect(sum(paid(holders))).toBe(sol(2.699));
  expect(await mind.status()).toMatchObject({
    state: 'wound_down',
    treasurySol: '0.001',
    owedToHoldersUsd: '42.523',
  });
  for (const command of ['note', 'fund'])
    expect((await world.minds(command, mind.symbol, '1')).stderr).toContain('never think again');
  expect(landedFor(world.local.chain, mind.wallet).at(-1)).toMatchObject({
    reason: 'wind_down',
    payer: world.feePayer,
  });
  expect((await run('resume')).stderr).toContain('for good');
  await mind.expectBalanced();
});

test.for(['curve', 'pool'])('a wind-down can buy on the %s in slices and burn', async (venue) => {
  const mind = await heldBy([], 3);
  if (venue === 'pool') await world.local.chain.pump.graduate(mind.mint);
  await world.minds('pause', mind.symbol);
  await world.minds('wind-down', mind.symbol, '--to', 'burn');
  await world.skip(3 * DAY_MS);
  for (let hour = 0; hour < 5; hour++) await world.skip(HOUR_MS).then(() => mind.wake());

  expect(await mind.entries('burn')).toHaveLength(3);
  expect(await mind.books()).toMatchObject({
    tokens: 0n,
    treasuryLamports: expect.toSatisfy((left) => left < sol(0.025)),
  });
  await mind.expectBalanced();
});

test.for(['a mind is resumed', 'its model returns'])(
  'a wind-down is called off when %s, even if it stops again',
  async (how) => {
    const holders = [holding(1)];
    const mind = await heldBy(holders);
    if (how === 'a mind is resumed') await world.minds('pause', mind.symbol);
    else {
      world.model.endpoints.set(mind.model.id, { body: { data: { endpoints: [] } } });
      mind.script.commit = () => ({
        status: 404,
        body: { error: { message: 'This model has been deprecated.' } },
      });
      await mind.prompt();
    }
    expect((await world.minds('wind-down', mind.symbol)).code).toBe(0);
    world.model.endpoints.clear();
    await world.skip(DAY_MS);
    await (how === 'a mind is resumed' ? world.minds('resume', mind.symbol) : mind.wake());
    await world.minds('pause', mind.symbol);
    await world.skip(3 * DAY_MS);
    await mind.wake();

    expect(await mind.status()).toMatchObject({
      state: 'paused',
      treasurySol: '0.7',
      windDown: undefined,
    });
  },
);
