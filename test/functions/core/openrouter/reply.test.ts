import { describe, expect, test } from 'vitest';
import { CATALOG, findModel } from '../../../../catalog/read.ts';
import { connectOpenRouter } from '../../../../functions/core/openrouter/client.ts';
import { readReply } from '../../../../functions/core/openrouter/reply.ts';
import { quoteCall } from '../../../../functions/core/openrouter/request.ts';
import { startServer } from '../../../support/http-server.ts';
import { hasRecordings, recording } from '../../../support/recordings.ts';

/** One call over the wire. */
async function call(answer, id = 'a/m', timeoutMs = 5_000) {
  let requests = 0;
  const told = [];
  await using server = await startServer((...request) => ++requests && answer(...request));
  const exchange = await connectOpenRouter(server.url, 'key').chat(
    {},
    timeoutMs,
    async (generation) => told.push(generation),
  );
  expect(requests, 'requests sent').toBe(1);
  return { ...readReply(exchange, findModel(id) ?? { id, slug: id }), told };
}

test('a body that stalls leaves the cost unknown, with the id that finds it', async () => {
  const stalling = (_, response) =>
    void response.writeHead(200, { 'x-generation-id': 'gen-1' }).write('\n   \n');
  expect(await call(stalling, 'a/m', 300)).toEqual({
    outcome: { failure: { reason: 'outage' } },
    costNanoUsd: undefined,
    generationId: 'gen-1',
    told: ['gen-1'],
  });
});

test('a failed TLS handshake is free, and a connection cut after the request is not', async () => {
  await using server = await startServer((_, response) => void response.destroy());
  const chat = (url) => connectOpenRouter(url, 'key').chat({}, 60_000);
  expect(await chat(server.url.replace('http:', 'https:'))).toEqual({ status: 'unsent' });
  expect(await chat(server.url)).toEqual({ status: 'lost' });
});

test('a refused connection is free', async () => {
  const server = await startServer(() => undefined);
  await server[Symbol.asyncDispose]();
  expect(await connectOpenRouter(server.url, 'key').chat({}, 5_000)).toEqual({ status: 'unsent' });
});

test.for([
  [
    'over the size limit',
    {
      body: {
        model: 'a/m',
        choices: [{ message: { content: 'x'.repeat(3e6) } }],
        usage: { cost: 1 },
      },
    },
  ],
  ['not JSON', { body: '<html>' }],
  ['without choices', { body: { model: 'a/m', choices: [] } }],
  [
    'a timeout after its generation began',
    { status: 504, headers: { 'x-generation-id': 'gen-1' }, body: {} },
  ],
])('a reply that is %s is an outage of unknown cost', async ([, answer]) => {
  expect(await call(() => answer)).toMatchObject({
    outcome: { failure: { reason: 'outage' } },
    costNanoUsd: undefined,
  });
});

test('every launchable model can make a call on a large context under the default ceiling, with parameters that it lists', () => {
  const conversation = { tools: [], messages: [{ role: 'user', content: 'x'.repeat(20_000) }] };
  for (const model of CATALOG.filter(({ excluded }) => !excluded)) {
    const { body, worstCaseNanoUsd } = quoteCall(model, conversation).within(250_000_000n);
    expect(worstCaseNanoUsd, model.id).toBeLessThanOrEqual(250_000_000n);
    expect(body[model.outputParameter ?? 'max_tokens'], model.id).toBeGreaterThan(1_024);
  }
});

describe.skipIf(!hasRecordings)('recordings', () => {
  // Nano-dollars, and the number of tool calls or the reason for discarding, in the file's order.
  const REPLIES = [
    [1_008_000n, 1],
    [958_000n, 0],
    [1_191_000n, 2],
    [971_000n, 3],
    [15_000n, 1],
    [1_191_000n, 1],
    [932_000n, 0],
    [40_000n, 1],
    [10_587_750n, 1],
    [2_569_950n, 0],
    [497_014n, 0],
    [0n, 1],
    [undefined, 1],
    [7_637_029n, 'searched'],
    [undefined, 'wrong_model'],
  ];

  test('each reply has its exact cost and the right outcome', async () => {
    const outcomes = [];
    for (const { status, headers, raw_body, body, request } of recording(
      'openrouter/chat-replies.json',
    )) {
      const { outcome, costNanoUsd, generationId } = await call(
        () => ({ status, headers, body: raw_body ?? body }),
        request.model,
      );
      expect(generationId).toBe(body.id);
      outcomes.push([
        costNanoUsd,
        outcome.failure?.reason ??
          (outcome.answer.searchedWeb ? 'searched' : outcome.answer.calls.length),
      ]);
    }
    expect(outcomes).toEqual(REPLIES);
  });

  const ERRORS = {
    bad_key: ['bad key'],
    request_refused: ['context too long', 'moderation'],
    rate_limited: [
      'upstream rate limit',
      'free daily quota',
      'in-flight budget',
      'availability: capacity_exhausted',
    ],
    filtered: [
      'filtered out',
      'free model gated',
      'no tool endpoint',
      'data policy',
      'parameters',
      'max_price',
      'availability: privacy_restricted',
    ],
    no_credit: ['balance below', 'key limit'],
    outage: ['error with no choices', 'provider died'],
    model_missing: [
      'no endpoints left',
      'free period ended',
      'retired',
      'free variant ended',
      'availability: model_deprecated',
      'availability: model_not_found',
    ],
    mend: ['malformed tool call'],
  };

  test('each error has the right outcome, and is free only if it was turned away', async () => {
    for (const { case: name, status, body } of recording('openrouter/errors.json')) {
      const { outcome, costNanoUsd } = await call(() => ({ status, body }));
      const expected = Object.keys(ERRORS).find((reason) =>
        ERRORS[reason].some((start) => name.startsWith(start)),
      );
      expect([outcome.failure?.reason ?? 'mend', costNanoUsd], name).toEqual([
        expected,
        status === 200 ? undefined : 0n,
      ]);
      expect(outcome.failure?.retryAfterMs, name).toBe(
        name.includes('capacity') ? 40_000 : undefined,
      );
    }
  });
});

test.for([
  [{ body: { data: { total_cost: 0.001 } } }, 1_000_000n],
  [{ body: { data: { total_cost: null } } }, 'unrecorded'],
  [{ status: 404, body: { error: { code: 404 } } }, 'unrecorded'],
  [{ status: 404, body: '<html>' }, undefined],
  [{ status: 503, body: { error: { code: 503 } } }, undefined],
])('a lookup of a cost that is answered %j gives %s', async ([answer, found]) => {
  await using server = await startServer(() => answer);
  expect(await connectOpenRouter(server.url, 'key').generationCost('gen-1')).toBe(found);
});
