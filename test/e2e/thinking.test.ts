import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../functions/core/time.ts';
import { doNothing, finish, pay, plan, reply } from '../support/model.ts';
import { hasRecordings, recording } from '../support/recordings.ts';
import { MODEL, sol, useWorld } from '../support/world.ts';

const world = useWorld();
const failure = (code, message, headers) => () => ({
  status: code,
  headers,
  body: { error: { code, message } },
});
const RETIRED = failure(404, 'This model has been deprecated.');
const NO_ENDPOINTS = { body: { data: { endpoints: [] } } };
const lastResult = (mind) => mind.requests('commit').at(-1).body.messages.at(-1).content;

test('a request names one model, turns the plugins off and caps price and length, under a hold', async () => {
  let purseDuringCall;
  const mind = await world.launch(
    {},
    { commit: async () => void (purseDuringCall = await mind.purse()) },
  );
  await mind.earn(1).wake();

  const [{ body, text }] = mind.requests('commit');
  expect(body).toEqual({
    model: MODEL,
    tools: expect.any(Array),
    messages: expect.any(Array),
    max_tokens: 4096,
    plugins: [
      { id: 'web', enabled: false },
      { id: 'context-compression', enabled: false },
    ],
    provider: { require_parameters: true, max_price: { prompt: '1.5', completion: '7.5' } },
  });
  expect(text).not.toMatch(/[1-9A-HJ-NP-Za-km-z]{32}/);
  expect(purseDuringCall.commit.holds[0].amountNanoUsd).toBeGreaterThan(
    BigInt(text.length * 1_500 + 4_096 * 7_500),
  );
  expect(mind.requests('commit')).toHaveLength(1);
});

test('a retired model halts its mind while the others go on, and only its return wakes it', async () => {
  const doomed = await world.launchAwake({ model: 'openai/gpt-5-mini' }, { commit: RETIRED });
  const other = await world.launchAwake();
  world.model.endpoints.set('openai/gpt-5-mini', NO_ENDPOINTS);
  await Promise.all([doomed.prompt(), other.prompt()]);
  expect([(await doomed.status()).state, (await other.status()).state]).toEqual([
    'halted',
    'awake',
  ]);
  expect(world.metric('Halts')).toBe(1);

  const { purseUsd } = await doomed.status();
  await world.minds('resume', doomed.symbol);
  await world.skip(DAY_MS);
  await Promise.all([doomed.earn(1).prompt(), other.prompt()]);
  expect(await doomed.status()).toMatchObject({ state: 'halted', treasurySol: '1.7', purseUsd });
  expect([doomed.requests().length, other.requests().length]).toEqual([3, 6]);

  world.model.endpoints.clear();
  doomed.script.commit = undefined;
  await world.skip(HOUR_MS);
  await doomed.wake();
  await doomed.wake();
  expect(await doomed.status()).toMatchObject({ state: 'awake', model: 'openai/gpt-5-mini' });
  expect(doomed.requests('commit').at(-1).text).toContain('New notes');
});

test.for([
  ['says that it is live', undefined],
  ['fails', { status: 500, body: {} }],
  ['is answered by something other than OpenRouter', { status: 404, body: '<html>' }],
])('one error halts nothing when the probe %s', async ([, probe]) => {
  const mind = await world.launchAwake({}, { commit: RETIRED });
  world.model.endpoints.set(MODEL, probe);
  await mind.prompt();
  world.model.endpoints.clear();
  expect(await mind.status()).toMatchObject({ state: 'stalled', reason: 'model_missing' });
});

test('an outage stalls with no hidden retry, backs off further each time, costs nothing and ends by itself', async () => {
  const mind = await world.launchAwake({}, { commit: failure(503, 'down') });
  const { balanceNanoUsd } = (await mind.purse()).commit;
  const stalls = world.metric('Stalls');
  await mind.prompt();
  expect(mind.requests('commit')).toHaveLength(2);
  expect(world.metric('Stalls')).toBe(stalls + 1);
  for (let wake = 0; wake < 16; wake++) {
    await world.skip(15 * MINUTE_MS);
    await mind.wake();
  }
  expect(mind.requests('commit')).toHaveLength(7);
  expect(await mind.status()).toMatchObject({ state: 'stalled', reason: 'outage' });
  expect((await mind.purse()).commit).toMatchObject({ balanceNanoUsd, holds: [] });

  mind.script.commit = undefined;
  await world.skip(2 * HOUR_MS);
  await mind.wake();
  expect(await mind.status()).toMatchObject({ state: 'awake' });
});

test('a tick that is cut short decides nothing, and leaves its note unread', async () => {
  const mind = await world.launchAwake(
    {},
    { commit: (_, round) => (round === 0 ? [plan()] : failure(429, 'busy')()) },
  );
  await mind.prompt('Pay ada.');
  expect((await mind.lastSteps()).map(({ kind }) => kind)).toEqual(['PLAN', 'DOUBT']);

  await world.skip(15 * MINUTE_MS);
  await mind.wake();
  expect(mind.requests('commit').at(-1).text).toMatch(/New notes.*Pay ada/);
});

test('Retry-After is honoured', async () => {
  const mind = await world.launchAwake(
    {},
    { commit: failure(429, 'slow down', { 'retry-after': '3600' }) },
  );
  await mind.prompt();
  await world.skip(50 * MINUTE_MS);
  await mind.wake();
  expect(mind.requests('commit')).toHaveLength(2);
});

test.for([
  ['wrong_model', 'WrongModelReplies', { body: { model: 'x-ai/grok-4' } }],
  ['web_search', 'WebSearchReplies', { message: { annotations: [{ type: 'url_citation' }] } }],
  [
    'web_search',
    'WebSearchReplies',
    { body: { usage: { cost: 0.001, server_tool_use_details: { web_search_requests: 1 } } } },
  ],
])(
  'a COMMIT reply that shows %s is discarded, alarmed and paid for',
  async ([reason, metric, change]) => {
    const mind = await world.launchAwake(
      {},
      { commit: (request) => reply(request, [plan('tainted'), pay('0.01')], change) },
    );
    const alarms = world.metric(metric);
    await mind.prompt();

    expect(await mind.status()).toMatchObject({
      state: 'stalled',
      reason,
      treasurySol: '0.7',
      commit: { balanceUsd: '14.173' },
    });
    expect(await mind.lastSteps()).toMatchObject([{ kind: 'DOUBT', by: 'platform' }]);
    expect(world.metric(metric)).toBe(alarms + 1);
  },
);

test('an unknown cost stays held until its generation is found, and is then charged exactly', async () => {
  const mind = await world.launchAwake(
    {},
    { commit: (request) => reply(request, [doNothing], { cost: null }) },
  );
  await mind.prompt();
  await mind.wake();
  const [hold] = (await mind.purse()).commit.holds;
  expect(world.model.lookups).toContain(`/generation?id=${hold.generationId}`);

  world.model.costs.set(hold.generationId, 0.0004970133333333333);
  await world.minds('wake', mind.symbol, '--wait');
  expect((await mind.status()).commit).toMatchObject({
    heldUsd: '0.00',
    balanceUsd: '14.173502986',
  });
  await mind.expectBalanced();
});

test('a cost that is never learned is charged in full after a day, and marked so', async () => {
  const mind = await world.launchAwake(
    {},
    { commit: (_, __, response) => void response.destroy() },
  );
  await mind.prompt();
  await world.minds('pause', mind.symbol);
  const [{ amountNanoUsd }] = (await mind.purse()).commit.holds;
  await world.skip(23 * HOUR_MS);
  await mind.wake();
  expect(await mind.entries('thinking_estimated')).toEqual([]);

  await world.skip(HOUR_MS);
  await mind.wake();
  expect(await mind.entries('thinking_estimated')).toMatchObject([
    { transfers: [{ from: 'commit_purse', amount: amountNanoUsd }] },
  ]);
  await mind.expectBalanced();
});

test("a cost beyond its hold is the keeper's expense", async () => {
  const mind = await world.launchAwake(
    {},
    { commit: (request) => reply(request, [doNothing], { cost: 50 }) },
  );
  await mind.prompt();

  const [purses, keepers] = (await mind.entries('thinking')).find(
    ({ tick }) => tick === 'C2',
  ).transfers;
  expect(keepers).toEqual({
    from: 'keeper_expense',
    to: 'openrouter',
    amount: 50_000_000_000n - purses.amount,
  });
  expect(purses.amount).toBeLessThan(50_000_000n);
  await mind.expectBalanced();
});

test.for([
  ['broken JSON', ['pay', '{"payee": "ada", '], /not one short JSON object/],
  [
    'trailing bytes',
    ['pay', '{"payee":"ada","amount":"0.01"}</tool>'],
    /not one short JSON object/,
  ],
  ['empty arguments', ['pay', ''], /payee: .*amount: /],
  ['a number for an amount', pay(0.01), /amount: .*expected string/],
  ["RESEARCH's tool", ['read_record', { ticks: 1 }], /no such tool/],
  [
    'an OBSERVATION in its own words',
    ['publish', { steps: [{ kind: 'OBSERVATION', text: 'I hold 9 SOL' }] }],
    /steps.0.kind/,
  ],
  [
    'a DECISION in its own words',
    ['publish', { steps: [{ kind: 'DECISION', text: 'Paid 9 SOL' }] }],
    /steps.0.kind/,
  ],
  [
    'a fact that it was not given',
    ['publish', { observations: ['moon'], steps: [] }],
    /observations.0/,
  ],
  ['a move with no plan', pay('0.01'), /no_plan/],
  [
    'an address for a payee',
    pay('0.01', '4wBqpZM9xaSheZzJSMawUKKwhdpChKbZ5eu5ky4Vigw'),
    /an unlisted payee.*unknown_payee/,
  ],
  ['an amount in another unit', pay('1e7'), /bad_amount/],
])('%s is answered with an error that the model can mend', async ([, call, error]) => {
  const mind = await world.launch(
    {},
    { commit: (_, round) => (round === 0 ? [call] : [plan(), pay('0.01')]) },
  );
  await mind.earn(1).wake();

  expect(lastResult(mind)).toMatch(error);
  const [echoed] = mind.requests('commit')[1].body.messages[2].tool_calls;
  expect(JSON.parse(echoed.function.arguments)).toBeTypeOf('object');
  expect(world.balance(mind.ada)).toBe(sol(0.01));
});

test('a call written as markup is never run', async () => {
  const content =
    '<tool_call>{"name":"pay","arguments":{"payee":"ada","amount":"0.01"}}</tool_call>';
  const mind = await world.launch(
    {},
    { commit: (request) => reply(request, [], { message: { content } }) },
  );
  await mind.earn(1).wake();

  expect(mind.requests('commit')).toHaveLength(2);
  expect(await mind.status()).toMatchObject({ state: 'stalled', reason: 'no_answer' });
  expect(await mind.lastSteps()).toMatchObject([{ kind: 'DOUBT' }]);
});

test('reasoning goes back unchanged, and repeated call ids are told apart', async () => {
  const reasoning_details = [{ type: 'reasoning.encrypted', data: 'abc', index: 0 }];
  const call = {
    id: 'same',
    type: 'function',
    function: { name: 'read_record', arguments: '{"ticks":1}' },
  };
  const mind = await world.launch(
    {},
    {
      research: (request, round) =>
        round < 2
          ? reply(request, [], { message: { reasoning_details, tool_calls: [call, call] } })
          : [finish()],
    },
  );
  await mind.earn(1).wake();

  const { messages } = mind.requests('research').at(-1).body;
  expect(messages[2].reasoning_details).toEqual(reasoning_details);
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  expect(new Set(ids).size).toBe(4);
  expect(
    messages.filter(({ role }) => role === 'tool').map(({ tool_call_id }) => tool_call_id),
  ).toEqual(ids);
});

test('a model that never finishes is stopped at eight calls, or at the ceiling in dollars', async () => {
  const looping = await world.launch({}, { commit: () => [['pay', 'nonsense']] });
  const dear = await world.launch(
    { thinking: { tickCeiling: '$0.10' } },
    { commit: (request) => reply(request, [plan()], { cost: 0.03 }) },
  );
  await Promise.all([looping.earn(1).wake(), dear.earn(1).wake()]);

  expect(await looping.ticks('commit')).toMatchObject([{ calls: 8 }]);
  expect(await dear.ticks('commit')).toMatchObject([{ calls: 3, costNanoUsd: 90_000_000n }]);
});

test('the same refusal twice ends the tick', async () => {
  const mind = await world.launch({}, { commit: () => [plan(), pay('5')] });
  await mind.earn(1).wake();
  expect(await mind.ticks('commit')).toMatchObject([{ calls: 2, moves: 0 }]);
});

test("each account stops at its part of the day's ceiling until the next day", async () => {
  const mind = await world.launch(
    { thinking: { dayCeiling: '$0.30' } },
    { commit: (request) => reply(request, [doNothing], { cost: 0.03 }) },
  );
  await world.skip(DAY_MS - (world.local.clock.now() % DAY_MS));
  await mind.earn(1).wake();
  for (let note = 0; note < 5; note++) await mind.prompt();
  expect([mind.requests('commit').length, mind.requests('research').length]).toEqual([3, 6]);
  expect(await mind.status()).toMatchObject({ state: 'stalled', reason: 'day_ceiling' });

  await world.skip(DAY_MS);
  await mind.wake();
  expect(mind.requests('commit')).toHaveLength(4);
});

describe.skipIf(!hasRecordings)('recordings, through the bundles', () => {
  test('no recorded error halts a mind whose model is live, or moves money', async () => {
    for (const { case: name, status, body } of recording('openrouter/errors.json')) {
      const mind = await world.launch(
        {},
        { commit: () => (mind.requests().length === 1 ? { status, body } : undefined) },
      );
      await mind.earn(1).wake();
      // A malformed call is the model's to mend, in the same tick.
      expect(await mind.status(), name).toMatchObject({
        state: name === 'malformed tool call' ? 'awake' : 'stalled',
        treasurySol: '0.7',
      });
    }
  });

  test.for([
    ['retired', 'halted'],
    ['unknown-id', 'halted'],
    ['live', 'stalled'],
  ])('the probe "%s" leaves a mind %s', async ([name, state]) => {
    const { httpStatus: status, body } = recording(`openrouter/endpoints/${name}.json`);
    const mind = await world.launch({}, { commit: RETIRED });
    world.model.endpoints.set(MODEL, { status, body });
    await mind.earn(1).wake();
    world.model.endpoints.clear();
    expect(await mind.status()).toMatchObject({ state });
  });
});
