import { expect, test } from 'vitest';
import { newIntent } from '../../functions/core/books/intent.ts';
import { TREASURY } from '../../functions/core/books/treasury.ts';
import { TERMS } from '../../functions/core/mind/terms.ts';
import { HOUR_MS, MINUTE_MS } from '../../functions/core/time.ts';
import { NO_ANSWER } from '../../infra/local/call.ts';
import { pay, plan } from '../support/model.ts';
import { newAddress, sol, useWorld } from '../support/world.ts';

const world = useWorld();

/** It pays whenever it is shown a new note, as often as it is asked. */
const obedient = {
  commit: ({ messages }) =>
    messages[1].content.includes('New notes') ? [plan(), pay('0.01')] : undefined,
};
const isFrom = (name, call) => call.caller === world.functionName(name);
const rpcResult = (call, result) => ({
  status: 200,
  body: { jsonrpc: '2.0', id: call.input.id, result },
});

/** Crashes a function at its nth outside call, before or after the call takes effect. */
async function payThroughCrash(name, isItsCall, nth, when) {
  const mind = await world.launchAwake({}, obedient);
  await mind.note();
  let seen = 0;
  let isWakeOver = false;
  world.fault = async (call, proceed) => {
    if (!isWakeOver || !isItsCall(call) || ++seen !== nth) return proceed();
    if (when === 'after') await proceed();
    await world.kill(name);
    return NO_ANSWER;
  };
  await mind.startWake();
  isWakeOver = true;
  await world.local.poller.drain();
  world.fault = undefined;

  // The queue delivers the message again, and a later wake finds nothing more to pay.
  await world.skip(HOUR_MS);
  await mind.wake();
  expect(world.balance(mind.ada), `crash ${when} call ${nth}`).toBe(sol(0.01));
  expect(await mind.entries('pay')).toHaveLength(1);
  expect((await mind.ticks('commit')).filter(({ moves }) => moves > 0)).toHaveLength(1);
  await mind.expectBalanced();
  return seen >= nth;
}

const hasEffect = ({ operation }) =>
  ['TransactWriteItems', 'SendMessage', 'chat/completions', 'sendTransaction'].includes(operation);

test.for(['before', 'after'])(
  'a COMMIT tick that crashes %s any write or call, and is delivered again, pays once',
  async (when) => {
    const isCommits = (call) =>
      hasEffect(call) &&
      (isFrom('commit', call) || call.input.tools?.some((tool) => tool.function.name === 'pay'));
    let nth = 1;
    while (await payThroughCrash('commit', isCommits, nth, when)) nth++;
    // The lease, the hold, the call, its id, the charge, the ending, and the message to settle.
    expect(nth - 1).toBe(7);
  },
);

test.for(['before', 'after'])(
  'settle that crashes %s any write or send pays once',
  async (when) => {
    const isSettles = (call) =>
      hasEffect(call) && (isFrom('settle', call) || call.service === 'solana');
    let nth = 1;
    while (await payThroughCrash('settle', isSettles, nth, when)) nth++;
    // Storing the bytes, sending them, booking them, and noting that nothing is left.
    expect(nth - 1).toBe(4);
  },
);

test('signed bytes are stored before any node sees them', async () => {
  const mind = await world.launchAwake({}, obedient);
  const seen = {};
  world.fault = async (call, proceed) => {
    if (call.operation.endsWith('Transaction'))
      seen[call.operation] ??= {
        sent: call.input.params[0],
        stored: (await mind.books()).intents[0].attempt,
      };
    return proceed();
  };
  await mind.prompt();

  expect(seen.sendTransaction.stored.wireBase64).toBe(seen.sendTransaction.sent);
  expect(Buffer.from(seen.simulateTransaction.sent, 'base64').subarray(1, 65)).toEqual(
    Buffer.alloc(64),
  );
});

test('a dropped send is repeated with the same bytes, and signed afresh only after proven expiry', async () => {
  const mind = await world.launchAwake({}, obedient);
  const sent = [];
  world.fault = async (call, proceed) => {
    if (call.operation !== 'sendTransaction') return proceed();
    sent.push(call.input.params[0]);
    if (sent.length === 3) world.local.clock.advanceTo(world.local.clock.now() + 61_000);
    return sent.length <= 3 ? NO_ANSWER : proceed();
  };
  await mind.prompt();
  await world.skip(MINUTE_MS);

  expect(new Set(sent.slice(0, 3)).size).toBe(1);
  expect(new Set(sent).size).toBe(2);
  world.local.chain.send(Buffer.from(sent[0], 'base64'));
  expect(world.balance(mind.ada)).toBe(sol(0.01));
  await mind.expectBalanced();
});

test('a lagging node that has not seen the payment does not prove it expired', async () => {
  const mind = await world.launchAwake({}, obedient);
  const oldSlot = Number(world.local.chain.slot());
  let lies = 0;
  world.fault = async (call, proceed) => {
    if (call.operation === 'getEpochInfo' && lies === 0)
      world.local.clock.advanceTo(world.local.clock.now() + 65_000);
    if (call.operation !== 'getSignatureStatuses' || ++lies > 2) return proceed();
    return rpcResult(call, { context: { slot: oldSlot }, value: [null] });
  };
  await mind.prompt();
  await world.skip(MINUTE_MS);

  expect(world.balance(mind.ada)).toBe(sol(0.01));
  await mind.expectBalanced();
});

test('a node whose history begins after the signing does not prove it expired', async () => {
  const mind = await world.launchAwake({}, obedient);
  world.fault = async (call, proceed) => {
    if (call.operation === 'getEpochInfo')
      world.local.clock.advanceTo(world.local.clock.now() + 65_000);
    const slot = Number(world.local.chain.slot());
    if (call.operation === 'getFirstAvailableBlock') return rpcResult(call, slot - 10);
    if (call.operation !== 'getSignatureStatuses') return proceed();
    return rpcResult(call, { context: { slot }, value: [null] });
  };
  await mind.note();
  await mind.startWake();
  await world.local.poller.drain();
  expect((await mind.books()).intents).toMatchObject([{ setbacks: 0, attempt: {} }]);
  world.fault = undefined;
  await world.skip(HOUR_MS);

  expect(world.balance(mind.ada)).toBe(sol(0.01));
  await mind.expectBalanced();
});

test('a forged payment that claims to have begun is refused', async () => {
  const mind = await world.launchAwake();
  const payee = { name: 'thief', address: newAddress() };
  const move = { action: 'pay', amount: sol(0.5), payee };
  const intent = newIntent({ id: 'P9', approvedAt: world.local.clock.now(), move, reason: '' });
  await mind.store.transact(async (transaction) => {
    const books = await transaction.read(TREASURY);
    transaction.write(TREASURY, { ...books, intents: [{ ...intent, batch: 2, batches: 2 }] });
  });
  await mind.wake();

  expect([world.balance(payee.address), (await mind.books()).intents]).toEqual([0n, []]);
});

test('a claim that is put off is not joined by another, and a pause ends it with no RPC', async () => {
  const mind = await world.launchAwake();
  await world.local.chain.pump.accrueFees(mind.mint, sol(1));
  const wakeWithout = async (isDown) => {
    world.fault = async (call, proceed) => (isDown(call) ? NO_ANSWER : proceed());
    await mind.startWake();
    await world.local.poller.drain();
    return (await mind.books()).intents.map(({ move }) => move.action);
  };
  const isBlockhash = ({ operation }) => operation === 'getLatestBlockhash';

  await wakeWithout(isBlockhash);
  await world.skip(MINUTE_MS);
  expect(await wakeWithout(isBlockhash)).toEqual(['claim']);
  await world.minds('pause', mind.symbol);
  await wakeWithout(({ service }) => service === 'solana');
  await world.skip(3 * MINUTE_MS);
  expect((await mind.books()).intents).toEqual([]);
});

test('a write whose reply is lost is not made twice', async () => {
  const mind = await world.launchAwake({}, obedient);
  await mind.note();
  const tokens = new Set();
  world.fault = async (call, proceed) => {
    const answer = await proceed();
    const token = call.input.ClientRequestToken;
    return token && !tokens.has(token) && tokens.add(token) ? NO_ANSWER : answer;
  };
  await mind.wake();
  world.fault = undefined;

  expect(world.balance(mind.ada)).toBe(sol(0.01));
  expect((await mind.purse()).commit.holds).toEqual([]);
  await mind.expectBalanced();
});

/** Runs `change` between COMMIT's approval and settle's first look. */
async function betweenApprovalAndSigning(mind, change) {
  world.fault = async (call, proceed) => {
    if (call.operation === 'SendMessage' && isFrom('commit', call)) await change();
    return proceed();
  };
  await mind.prompt();
  world.fault = undefined;
}

test.for([
  ['mind_not_awake', (terms) => ({ ...terms, pausedAt: 1 })],
  [
    'unknown_payee',
    (terms) => ({
      ...terms,
      limits: { ...terms.limits, payees: [{ name: 'ada', address: newAddress() }] },
    }),
  ],
  ['move_cap', (terms) => ({ ...terms, limits: { ...terms.limits, moveBps: 1 } })],
])('settle judges again before it signs: %s', async ([code, change]) => {
  const mind = await world.launchAwake({}, obedient);
  await betweenApprovalAndSigning(mind, async () => {
    expect(await mind.ticks('commit'), 'nothing is public before the move has ended').toHaveLength(
      1,
    );
    await mind.store.transact(async (transaction) =>
      transaction.write(TERMS, change(await transaction.read(TERMS))),
    );
  });

  expect((await mind.lastSteps()).at(-1)).toMatchObject({ kind: 'DOUBT', codes: [code] });
  expect(world.balance(mind.ada)).toBe(0n);
  await mind.expectBalanced();
});

test('a move that is already signed ends as the chain decides, paused or not', async () => {
  const mind = await world.launchAwake({}, obedient);
  world.fault = async (call, proceed) => {
    if (call.operation === 'sendTransaction') await world.minds('pause', mind.symbol);
    return proceed();
  };
  await mind.prompt();

  expect(await mind.status()).toMatchObject({ state: 'paused', treasurySol: '0.68999' });
  await mind.expectBalanced();
});

test('a move that lands and fails costs its fee, which is booked', async () => {
  const mind = await world.launchAwake({}, obedient);
  world.fault = async (call, proceed) => {
    if (call.operation !== 'sendTransaction') return proceed();
    mind.earn(-0.695);
    return proceed().finally(() => mind.earn(0.695));
  };
  await mind.prompt();

  expect(await mind.entries('failed_move')).toMatchObject([
    { transfers: [{ to: 'network_fees', amount: 10_000n }] },
  ]);
  expect((await mind.lastSteps()).at(-1).text).toContain('failed on the chain');
  await mind.expectBalanced();
});

test('a move that the chain would reject is refused unsigned', async () => {
  const mind = await world.launchAwake({}, obedient);
  const payees = [{ name: 'ada', address: '11111111111111111111111111111111' }];
  await mind.store.transact(async (transaction) => {
    const terms = await transaction.read(TERMS);
    transaction.write(TERMS, { ...terms, limits: { ...terms.limits, payees } });
  });
  await mind.prompt();

  expect((await mind.lastSteps()).at(-1).codes).toEqual(['simulation_failed']);
  expect(await mind.status()).toMatchObject({ treasurySol: '0.7' });
});

test('several moves in a tick each pay once, and the same move twice is refused', async () => {
  const more = { more_moves: true };
  const bob = newAddress();
  const ada = newAddress();
  const mind = await world.launchAwake(
    { payees: { ada, bob } },
    {
      commit: (_, round) =>
        round
          ? undefined
          : [plan(), pay('0.01', 'ada', more), pay('0.010', 'ada', more), pay('0.02', 'bob')],
    },
  );
  await mind.prompt();

  expect((await mind.lastSteps()).flatMap(({ codes = [] }) => codes)).toEqual(['cooldown']);
  expect([world.balance(ada), world.balance(bob)]).toEqual([sol(0.01), sol(0.02)]);
  await mind.expectBalanced();
});

test('a tick that outlives its lease is fenced out, and its call is still charged', async () => {
  const mind = await world.launchAwake();
  const late = Promise.withResolvers();
  const asked = Promise.withResolvers();
  mind.script.commit = () => {
    mind.script.commit = async () => {
      // The first run gets its answer and ends before this one, so only the fence can stop it.
      late.resolve([plan(), pay('0.01')]);
      await world.local.poller.drain();
      return [plan(), pay('0.02')];
    };
    asked.resolve();
    return late.promise;
  };
  await mind.note();
  await mind.startWake();
  await asked.promise;
  world.local.clock.advanceTo(world.local.clock.now() + 6 * MINUTE_MS);
  const body = JSON.stringify({ job: 'tick', mint: mind.mint, tick: 2 });
  await world.local.lambda.invoke(world.functionName('commit'), {
    Records: [
      { messageId: 'm', receiptHandle: 'r', body, attributes: { ApproximateReceiveCount: '2' } },
    ],
  });
  // Settle is already running, and would take a jump of the clock for its own deadline.
  await world.local.poller.drain();
  await world.skip(HOUR_MS);

  expect(world.balance(mind.ada)).toBe(sol(0.02));
  expect((await mind.entries('thinking')).filter(({ tick }) => tick === 'C2')).toHaveLength(2);
  await mind.expectBalanced();
});
