import { expect, test } from 'vitest';
import {
  search,
  searchPriceNanoUsd,
  searchSettingsSchema,
} from '../../../../functions/core/web/search.ts';
import { startServer } from '../../../support/http-server.ts';

const KEY = 'made-up-search-key';
const HIT = { title: 'A &amp; B', url: 'https://a.test/' };
const RESULTS = { results: [{ title: 'A & B', url: 'https://a.test/', snippet: 'costs $5' }] };

async function ask(provider, answer, query = 'a & b', timeoutMs = 10_000) {
  const requests = [];
  await using server = await startServer((request) => {
    requests.push(request);
    return answer;
  });
  const outcome = await search({ provider, key: KEY, url: server.url }, query, timeoutMs);
  return { outcome, requests };
}

test('Brave', async () => {
  const results = [{ ...HIT, description: 'costs <strong>$5</strong>' }];
  const { outcome, requests } = await ask('brave', { body: { web: { results } } });
  expect(outcome).toEqual(RESULTS);
  expect(requests).toMatchObject([
    { url: '/?q=a+%26+b&count=8', headers: { 'x-subscription-token': KEY } },
  ]);
  expect((await ask('brave', { body: { type: 'search' } })).outcome).toEqual({ results: [] });
});

test('Tavily', async () => {
  const { outcome, requests } = await ask('tavily', {
    body: { results: [{ ...HIT, content: 'costs $5' }] },
  });
  expect(outcome).toEqual(RESULTS);
  expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(JSON.parse(requests[0].body)).toEqual({
    query: 'a & b',
    search_depth: 'basic',
    max_results: 8,
  });
});

test('SearXNG, with results that are unusable, long or too many', async () => {
  const long = Array.from({ length: 20 }, () => ({ ...HIT, content: 'word '.repeat(500) }));
  const results = [null, { url: 'javascript:a' }, { ...HIT, content: 'costs $5' }, ...long];
  const { outcome, requests } = await ask('searxng', { body: { results } });
  expect(requests[0].url).toBe('/search?q=a+%26+b&format=json');
  expect(outcome.results).toHaveLength(8);
  expect(outcome.results[0]).toEqual(RESULTS.results[0]);
  expect(outcome.results[1].snippet).toBe(`${'word '.repeat(120)}…`);
});

test.for([
  ['a bad key', { status: 401, body: `bad key ${KEY}` }, '401', false],
  ['a redirect', { status: 307, headers: { location: '/again' }, body: '' }, '307', false],
  ['an outage', { status: 500, body: KEY }, '500', true],
  ['nonsense', { body: KEY }, 'cannot be read', true],
  ['a flood', { body: 'a'.repeat(3e6) }, 'too large', true],
])('%s is an error without the key', async ([, answer, reason, billed]) => {
  const { outcome, requests } = await ask('brave', answer);
  expect(outcome).toEqual({ error: expect.stringContaining(reason), billed });
  expect(outcome.error).not.toContain(KEY);
  expect(requests).toHaveLength(1);
});

test('silence may have been billed, and what was never sent was not', async () => {
  expect((await ask('tavily', undefined, 'a', 200)).outcome).toMatchObject({ billed: true });
  for (const query of [' ', 'a'.repeat(401)])
    expect(await ask('tavily', {}, query)).toMatchObject({
      outcome: { billed: false },
      requests: [],
    });
  const closed = await startServer(() => {});
  await closed[Symbol.asyncDispose]();
  expect(await search({ provider: 'brave', key: KEY, url: closed.url }, 'a')).toEqual({
    error: 'The search service could not be reached.',
    billed: false,
  });
});

test('settings and prices', () => {
  const valid = [
    { provider: 'brave', key: KEY },
    { provider: 'tavily', key: KEY },
    { provider: 'searxng', url: 'http://localhost:8080' },
  ].map((settings) => searchSettingsSchema.parse(settings));
  expect(valid.map(searchPriceNanoUsd)).toEqual([5_000_000n, 8_000_000n, 0n]);
  for (const settings of [{ provider: 'brave' }, { provider: 'searxng', url: 'file:///a' }])
    expect(searchSettingsSchema.safeParse(settings).success).toBe(false);
});
