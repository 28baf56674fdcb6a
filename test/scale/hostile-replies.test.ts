import { pipeline } from 'node:stream/promises';
import { expect, test } from 'vitest';
import { addErrand } from '../../functions/core/errands/send.ts';
import { DAY_MS } from '../../functions/core/time.ts';
import { viewErrands } from '../../infra/cli/views/errand.ts';
import { ok } from '../../infra/local/call.ts';
import { doNothing, move, reply } from '../support/model.ts';
import { sol, useWorld } from '../support/world.ts';

// Each function runs in the memory that the stack gives it, and a crash is logged as an error.
const world = useWorld();
const errors = () => world.logs.splice(0).filter(({ level }) => level === 'ERROR');

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
function* endless() {
  for (;;) yield ' '.repeat(1e5);
}
const many = (value, count) => `[${Array.from({ length: count }, () => value).join()}]`;
/** A well-formed reply, with raw JSON in the place of `RAW`. */
function replyWith(request, message, raw) {
  const { headers, body } = reply(request, [doNothing], { message });
  return { headers, body: JSON.stringify(body).replace('"RAW"', raw) };
}

test.for([
  ['3 MB long', (request) => replyWith(request, { content: 'RAW' }, `"${'a'.repeat(3e6)}"`)],
  [
    'nested 100,000 deep',
    (request) => replyWith(request, { reasoning_details: 'RAW' }, nested(1e5)),
  ],
  ['of 600,000 calls', (request) => replyWith(request, { tool_calls: 'RAW' }, many('{}', 6e5))],
  [
    'an error nested 100,000 deep',
    () => ({ status: 500, body: `{"error":{"metadata":${nested(1e5)}}}` }),
  ],
  ['endless', (_, response) => pipeline(endless, response).catch(() => undefined)],
])('a model reply that is %s stalls the mind after one call', async ([, answer]) => {
  const mind = await world.launchAwake(
    {},
    { commit: (request, _, response) => answer(request, response) },
  );
  errors();
  await mind.prompt();

  expect(errors()).toEqual([]);
  expect(await mind.status()).toMatchObject({ state: 'stalled', reason: 'outage' });
  expect(mind.requests('commit')).toHaveLength(2);
  await mind.expectBalanced();
});

test("a worker's oversized words, ids and arguments fit an item, and the errand reports", async () => {
  const mind = await world.launchAwake();
  const report = (findings) => ['report', `{"answer":"Done.","findings":${findings}}`];
  world.model.worker = (request) => {
    if (world.model.workerRequests.length > 1) return [report('[]')];
    const answer = reply(request, [report(nested(9_000))], {
      cost: 0,
      message: { content: 'é'.repeat(4e5) },
    });
    answer.body.choices[0].message.tool_calls[0].id = 'i'.repeat(5e5);
    return answer;
  };
  const draft = {
    mode: 'read',
    question: 'Well?',
    budgetNanoUsd: 0n,
    askedBy: 'keeper',
    sources: ['keeper'],
    parents: [],
  };
  await mind.store.transact((transaction) =>
    addErrand(transaction, draft, world.local.clock.now()),
  );
  errors();
  await mind.wake();

  const [{ report: made }] = await Array.fromAsync(
    viewErrands(mind.store, { last: 1 }, { now: world.local.clock.now() }),
  );
  expect(errors()).toEqual([]);
  expect(world.model.workerRequests[1].messages.at(-1).content).toContain(
    'not one short JSON object',
  );
  expect(made.answer).toBe('Done.');
});

/** Changes the text of the RPC's answers to one method. */
function tamper(method, change) {
  world.fault = async ({ operation }, proceed) =>
    operation === method ? ok(change((await proceed()).body)) : proceed();
}
const padded = (raw) => (text) => text.replace('{', `{"padding":${raw},`);

let watched;
test.for([
  ['20 MB long', padded(`"${'a'.repeat(2e7)}"`)],
  ['nested 100,000 deep', padded(nested(1e5))],
  ['of a million values', padded(many('{}', 1e6))],
  ['no JSON', () => '<html>'],
  ['without its slot', (text) => text.replace(/"slot":\d+/, '"other":1')],
  ['at a slot past 64 bits', (text) => text.replace(/"slot":\d+/, '"slot":1e30')],
  ['of a balance past 64 bits', (text) => text.replace(/"lamports":\d+/, '"lamports":1e30')],
  ['of a balance in words', (text) => text.replace(/"lamports":\d+/, '"lamports":"9"')],
  ['in another encoding', (text) => text.replaceAll('"base64"', '"base58"')],
])(
  'an RPC reply that is %s books nothing, and the next wake is none the worse',
  async ([, change]) => {
    const mind = (watched ??= await world.launchAwake()).earn(0.001);
    const before = await mind.books();
    errors();
    tamper('getMultipleAccounts', change);
    expect(await mind.wake()).toMatchObject({ chainUnreadable: true });
    expect(await mind.books()).toEqual(before);

    world.fault = undefined;
    await mind.wake();
    expect((await mind.books()).incomeLamports).toBe(before.incomeLamports + sol(0.001));
    expect(errors()).toEqual([]);
  },
);

test('a list of holders from a node that ignores dataSlice is refused, not misread', async () => {
  const mind = await world.launchAwake();
  const { mint, wallet } = mind;
  await world.platform.control('fees', { mint, wallet, isCreator: true, lamports: '1000' });
  await world.skip(2 * DAY_MS);
  const { takenAt } = (await mind.books()).snapshots;
  world.fault = ({ operation, input }, proceed) => {
    if (operation === 'getProgramAccounts') delete input.params[1].dataSlice;
    return proceed();
  };
  await mind.decide(move('reward_holders', '0.01'));

  expect(JSON.stringify(world.logs)).toContain('not the 40 bytes');
  expect((await mind.books()).snapshots.takenAt).toEqual(takenAt);
});

test('a note is taken up to its limit in bytes, and refused past it', async () => {
  const mind = await world.launchAwake();
  const note = (text) => world.minds('note', mind.symbol, text);
  const refused = await note('🦉'.repeat(25_000));
  expect([refused.code, refused.stderr]).toEqual([
    1,
    expect.stringContaining('100000 bytes, and the limit is 4000'),
  ]);
  expect((await mind.purse()).notes).toBe(0);

  // The worst for its size: each is six characters in a prompt.
  for (const text of ['🦉'.repeat(1_000), '\u0001'.repeat(4_000)])
    expect((await note(text)).code).toBe(0);
  for (let wakes = 0; wakes < 2; wakes++) await mind.wake();
  expect((await mind.purse()).commit).toMatchObject({ notesSeen: 2 });
});
