import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../functions/core/time.ts';
import { landedFor, person } from '../support/chain.ts';
import { move, plan } from '../support/model.ts';
import { sol, useWorld } from '../support/world.ts';

const world = useWorld();
const supplyOf = (mind) => world.local.chain.account(mind.mint).data.readBigUInt64LE(36);
const whenHandedToSettle = (act) => async (call, proceed) => {
  if (call.operation === 'SendMessage' && call.caller === world.functionName('commit')) await act();
  return proceed();
};

test.for(['curve', 'pool'])(
  'a buy-back on the %s spends its budget, keeps or burns what it gets, and books its rent',
  async (venue) => {
    const mind = await world.launchAwake();
    if (venue === 'pool') await world.local.chain.pump.graduate(mind.mint);
    const supply = supplyOf(mind);
    await mind.decide(move('buy_back', '0.05'));
    const { tokens } = await mind.books();
    const [{ transfers }] = await mind.entries('buy_back');
    expect(transfers.map(({ to }) => to)).toEqual([
      'market',
      'treasury_tokens',
      'rent',
      'network_fees',
    ]);
    expect(Number(transfers[0].amount) / 1e9).toBeCloseTo(0.05, 3);
    expect(supplyOf(mind)).toBe(supply);

    await world.skip(HOUR_MS);
    const steps = await mind.decide(
      move('buy_back', '0.05', { tokens: 'burn' }),
      move('burn', '1000.5'),
    );
    const bought = (await mind.entries('buy_back'))[1].transfers[1].amount;
    expect(supply - supplyOf(mind)).toBe(bought + 1_000_500_000n);
    expect((await mind.books()).tokens).toBe(tokens - 1_000_500_000n);
    const [buy, burn] = steps
      .filter(({ kind }) => kind === 'DECISION')
      .map(({ text }) => createHash('sha256').update(text).digest('hex'));
    expect(landedFor(world.local.chain, mind.wallet).slice(-3)).toMatchObject([
      { id: 'C3-1', batch: '1', reason: buy },
      { id: 'C3-1', batch: '2', reason: buy },
      { id: 'C3-2', batch: '1', reason: burn },
    ]);
    await mind.expectBalanced();
  },
);

test('a price that runs away after the decision refuses the buy', async () => {
  const mind = await world.launchAwake();
  world.fault = whenHandedToSettle(() =>
    world.local.chain.pump.addHolders(mind.mint, [{ owner: person(), tokens: 10n ** 14n }]),
  );

  expect((await mind.decide(move('buy_back', '0.05'))).at(-1)).toMatchObject({
    kind: 'DOUBT',
    codes: ['slippage'],
  });
  expect(world.balance(mind.wallet)).toBe(sol(0.7));
});

test('a price that runs away after signing fails the buy on the chain, and only its fee is lost', async () => {
  const mind = await world.launchAwake();
  world.fault = async (call, proceed) => {
    if (call.operation === 'sendTransaction')
      await world.local.chain.pump.addHolders(mind.mint, [{ owner: person(), tokens: 10n ** 14n }]);
    return proceed();
  };

  expect((await mind.decide(move('buy_back', '0.05'))).at(-1).text).toContain(
    'failed on the chain',
  );
  expect(await mind.entries('failed_move')).toMatchObject([
    { transfers: [{ from: 'treasury', to: 'network_fees' }] },
  ]);
  await mind.expectBalanced();
});

test('nothing is signed that the simulation shows taking more than the intent allows', async () => {
  const mind = await world.launchAwake();
  world.fault = async (call, proceed) => {
    const answer = await proceed();
    if (call.operation !== 'simulateTransaction') return answer;
    const body = JSON.parse(answer.body);
    body.result.value.accounts[0].lamports -= 1;
    return { ...answer, body };
  };

  expect((await mind.decide(move('pay', '0.01'))).at(-1).codes).toEqual(['simulation_loss']);
  expect(world.balance(mind.ada)).toBe(0n);
});

test('a move that could not begin for six hours is refused, with no need of the RPC', async () => {
  const mind = await world.launchAwake();
  world.fault = whenHandedToSettle(
    () =>
      (world.fault = (call, proceed) =>
        call.service === 'solana' ? { status: 503, body: '' } : proceed()),
  );
  await mind.decide(move('pay', '0.01'));
  await world.skip(7 * HOUR_MS);

  expect((await mind.lastSteps()).at(-1).codes).toEqual(['too_old']);
});

test('fund_thinking turns treasury SOL into credit, and the SOL goes to the keeper', async () => {
  const mind = await world.launchAwake();
  const keepers = world.balance(world.keeperWallet);

  expect((await mind.decide(move('fund_thinking', '0.06'))).at(-1).text).toBe(
    'Put 0.06 SOL into thinking, which gave the purse $8.505.',
  );
  expect(world.balance(world.keeperWallet) - keepers).toBe(sol(0.06));
  expect(await mind.status()).toMatchObject({ treasurySol: '0.64', purseUsd: '51.026' });
  await mind.expectBalanced();
});

test('tokens that are sent to the wallet are booked', async () => {
  const mind = await world.launchAwake();
  await world.local.chain.pump.addHolders(mind.mint, [{ owner: mind.wallet, tokens: 5_000_000n }]);
  await mind.wake();

  expect(await mind.audit()).toMatchObject({ ok: true, booksTokens: '5', chainTokens: '5' });
});

test('after the same refusal twice, news brings no tick for a while', async () => {
  const mind = await world.launchAwake({}, { commit: () => [plan(), move('pay', '5')] });
  await mind.prompt();
  await world.skip(HOUR_MS);
  await mind.earn(1).wake();
  expect(mind.requests('commit')).toHaveLength(3);

  await world.skip(HOUR_MS);
  await mind.wake();
  expect(mind.requests('commit')).toHaveLength(5);
});

test('a tighter limit holds at once, and a looser one after a day in public', async () => {
  const mind = await world.launchAwake();
  const bob = person();
  const limits = async (...edits) =>
    (await world.minds('limits', mind.symbol, ...edits, '--json')).json();
  expect(
    await limits('move=2%', 'pay-week=20%', `payee.bob=${bob}`, 'purseShare=50%', 'burn=off'),
  ).toMatchObject({
    move: '2%',
    payWeek: '5%',
    purseShare: '30%',
    actions: expect.not.arrayContaining(['burn']),
    pending: {
      changes: ['purseShare 30% -> 50%', 'payWeek 5% -> 20%', `payee bob (${bob}) added`],
    },
  });
  expect((await world.minds('feed', mind.symbol)).stdout).toMatch(
    /will loosen the limits at .*payee bob/,
  );

  // A later tightening does not start the day again.
  await world.skip(DAY_MS - HOUR_MS);
  await limits('day=20%');
  expect((await mind.decide(move('pay', '0.02', { payee: 'bob' })))[1].codes).toEqual([
    'unknown_payee',
    'move_cap',
  ]);
  await world.skip(HOUR_MS);
  await mind.decide(move('pay', '0.01', { payee: 'bob' }));
  expect(world.balance(bob)).toBe(sol(0.01));

  // A known name at a new address is a new payee.
  expect(await limits(`payee.bob=${person()}`)).toMatchObject({
    purseShare: '50%',
    payees: [{ name: 'ada' }],
  });
  expect((await limits('--cancel')).pending).toBeUndefined();
});
