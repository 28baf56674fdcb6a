import { expect, test } from 'vitest';
import { DAY_MS } from '../../functions/core/time.ts';
import { serveStandIn } from '../../infra/local/openrouter/stand-in.ts';
import { finish, plan, reply } from '../support/model.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const READ = ['read_record', { ticks: 2 }];
const NO_ROOM = { error: { code: 429, message: 'Resource unavailable.' } };
const inRounds = (count) => (_, round) => [round + 1 < count ? READ : finish()];

/** The requests of the ticks that a day's wait brings. */
async function aDayLater(mind, zone = 'research') {
  const before = mind.requests(zone).length;
  await world.skip(DAY_MS);
  await mind.wake();
  return mind
    .requests(zone)
    .slice(before)
    .map(({ body }) => body);
}
const tiersOf = (requests) => requests.map(({ service_tier }) => service_tier ?? 'default');
const onFlexModel = (research, settings) =>
  world.launchAwake({ model: 'openai/gpt-5-mini', ...settings }, { research });

test("each of a RESEARCH tick's requests begins with the whole of the last, and the ledger shows what was cached", async () => {
  const billed = async (request, round) => {
    const { body } = await serveStandIn({ operation: 'chat/completions', input: request });
    return reply(request, inRounds(3)(request, round), { body: { usage: body.usage } });
  };
  const mind = await world.launch({ model: 'anthropic/claude-sonnet-4.6' }, { research: billed });
  await mind.earn(1).wake();

  const requests = mind.requests('research');
  const prompts = requests.map(({ text }) => text.slice(0, text.indexOf('],"max_tokens"')));
  expect([prompts[1].startsWith(prompts[0]), prompts[2].startsWith(prompts[1])]).toEqual([
    true,
    true,
  ]);
  expect(requests.map(({ body }) => [body.cache_control, body.session_id])).toEqual(
    requests.map(() => [{ type: 'ephemeral' }, `${mind.mint}/R1`]),
  );
  const entries = (await mind.entries('thinking')).filter(({ tick }) => tick === 'R1');
  expect(entries.map(({ cachedTokens = 0 }) => cachedTokens > 1_024)).toEqual([false, true, true]);
  expect(entries[1].transfers[0].amount).toBeLessThan(entries[0].transfers[0].amount / 2n);
  await mind.expectBalanced();
});

test('a hold covers a write to the cache at the dearest host allowed', async () => {
  let hold;
  const research = async () => void ([hold] = (await mind.purse()).research.holds);
  const mind = await world.launch({}, { research });
  await mind.earn(1).wake();

  const [{ body }] = mind.requests('research');
  const { prompt, completion } = body.provider.max_price;
  const bytes = Buffer.byteLength(JSON.stringify([body.tools, body.messages]));
  expect(Number(hold.amountNanoUsd)).toBeGreaterThan(
    1_000 * (1.25 * prompt * bytes + completion * body.max_tokens),
  );
});

test('a mind whose ticks make one call stops paying for writes, until they make more', async () => {
  const mind = await world.launchAwake();
  const marks = async () => (await aDayLater(mind)).map((body) => 'cache_control' in body);
  expect(await marks()).toEqual([false]);
  mind.script.research = inRounds(2);
  expect(await marks()).toEqual([false, true]);
  expect(await marks()).toEqual([true, true]);
});

test('COMMIT asks for no tier and no session, and declines a write that it would pay for', async () => {
  const mind = await world.launchAwake({ model: 'openai/gpt-5.6-luna' });
  const [body] = await aDayLater(mind, 'commit');
  expect(body.prompt_cache_options).toEqual({ mode: 'explicit' });
  expect([body.service_tier, body.session_id]).toEqual([undefined, undefined]);
});

test('RESEARCH uses flex only when nobody is waiting, and only on a model that may offer it', async () => {
  const [mind, other] = [await onFlexModel(inRounds(2)), await world.launchAwake()];
  await mind.prompt();
  expect(mind.requests('research').filter(({ body }) => body.service_tier)).toEqual([]);
  expect(tiersOf(await aDayLater(mind))).toEqual(['flex', 'flex']);
  expect(tiersOf(await aDayLater(other))).toEqual(['default']);
});

test.for([
  ['as its status', { status: 429, headers: { 'retry-after': '600' }, body: NO_ROOM }],
  ['after its headers', { headers: { 'x-generation-id': 'gen-no-room' }, body: NO_ROOM }],
])('a flex call refused %s is free, and the same model finishes the tick', async ([, refusal]) => {
  const mind = await onFlexModel((request, round) =>
    request.service_tier ? refusal : inRounds(2)(request, round),
  );
  const requests = await aDayLater(mind);
  expect(tiersOf(requests)).toEqual(['flex', 'default', 'default']);
  expect({ ...requests[1], service_tier: 'flex' }).toEqual(requests[0]);
  expect((await mind.ticks('research')).at(-1)).toMatchObject({ costNanoUsd: 2_000_000n });
  const { holds, stall } = (await mind.purse()).research;
  expect([holds, stall]).toEqual([[], undefined]);
});

test('a flex call that is lost keeps its own hold, and is charged beside its fallback', async () => {
  let holds;
  const mind = await onFlexModel(async (request, _, response) => {
    ({ holds } = (await mind.purse()).research);
    if (!request.service_tier) return [plan(), finish()];
    response.writeHead(200, { 'x-generation-id': 'gen-flex-lost' });
    await new Promise((resolve) => response.write(' ', resolve));
    response.destroy();
  });
  await aDayLater(mind);
  expect(holds).toMatchObject([{ call: 1, generationId: 'gen-flex-lost' }, { call: 2 }]);
  expect(holds[0].amountNanoUsd).toBe(holds[1].amountNanoUsd);

  world.model.costs.set('gen-flex-lost', 0.0005);
  await mind.wake();
  const entries = (await mind.entries('thinking')).filter(({ tick }) => tick === 'R2');
  expect(entries.map(({ transfers }) => transfers[0].amount)).toEqual([500_000n, 1_000_000n]);
  await mind.expectBalanced();
});

test('flex is not tried again while the cost of a failed call is unknown', async () => {
  const failure = {
    headers: { 'x-generation-id': 'gen-flex-broke' },
    body: { error: { code: 503 } },
  };
  const mind = await onFlexModel((request) =>
    request.service_tier ? failure : [plan(), finish()],
  );
  expect(tiersOf(await aDayLater(mind))).toEqual(['flex', 'default']);
  await world.skip(DAY_MS / 2);
  await mind.wake();
  expect(tiersOf(mind.requests('research').map(({ body }) => body)).slice(-3)).toEqual([
    'flex',
    'default',
    'default',
  ]);
});

test("a tick's last call is never a flex call, which could not be made again", async () => {
  const mind = await onFlexModel(inRounds(2), { thinking: { tickCalls: 2 } });
  expect(tiersOf(await aDayLater(mind))).toEqual(['flex', 'default']);
});

test('a refusal that no tier would mend is not tried again', async () => {
  const mind = await onFlexModel(() => ({ status: 402, body: { error: { code: 402 } } }));
  expect(tiersOf(await aDayLater(mind))).toEqual(['flex']);
  expect((await mind.purse()).research.stall.reason).toBe('no_credit');
});
