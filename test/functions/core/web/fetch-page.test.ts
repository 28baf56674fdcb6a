import { pipeline, Readable } from 'node:stream';
import * as zlib from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { startServer } from '../../../support/http-server.ts';
import { localSite } from './local-site.ts';

const site = await localSite();
afterAll(() => site.close());
const { fetcher, route, page } = site;
const TEXT = { 'content-type': 'text/plain' };
const redirect = (location, path) =>
  route(() => ({ status: 302, headers: { location }, body: '' }), path);

test('follows relative redirects, and lists each address', async () => {
  const last = page('here', TEXT, '/a/end');
  const middle = redirect('../end#part', '/a/b/middle');
  const first = redirect('b/middle', '/a/first');
  expect(await fetcher.fetch(first)).toEqual({
    visited: [first, middle, last],
    url: last,
    text: 'here',
  });
});

test('never dials a private address that is not allowed, directly or by a redirect', async () => {
  let requests = 0;
  await using other = await startServer(() => ({ body: (requests += 1) }));
  for (const target of [other.url, `http://other.test:${new URL(other.url).port}/`]) {
    const error = expect.stringContaining('private or local');
    expect(await fetcher.fetch(target)).toEqual({ visited: [], error });
    const bait = redirect(target);
    expect(await fetcher.fetch(bait)).toEqual({ visited: [bait], error });
  }
  expect(requests).toBe(0);
});

test('resolves a name once, and connects to what it checked', async () => {
  route((_, { headers }) => ({ headers: TEXT, body: headers.host }), '/host');
  site.lookups.length = 0;
  const fetched = await fetcher.fetch(`http://site.test:${site.port}/host`);
  expect(fetched.text).toBe(`site.test:${site.port}`);
  expect(site.lookups).toEqual(['site.test']);
});

test('says why a fetch failed', async () => {
  const loop = await fetcher.fetch(redirect('/loop', '/loop'));
  expect(loop.error).toContain('more than 10 times');
  expect(loop.visited).toHaveLength(11);
  expect((await fetcher.fetch(redirect('file:///a'))).error).toContain('Only http');
  expect((await fetcher.fetch(route(() => ({ status: 503, body: '' })))).error).toContain('503');
  expect((await fetcher.fetch(route((response) => void response.destroy()))).error).toContain(
    'could not be downloaded',
  );
});

test.for([
  ['gzip', zlib.gzipSync],
  ['deflate', zlib.deflateSync],
  ['br', zlib.brotliCompressSync],
  ['zstd', zlib.zstdCompressSync],
])('decodes %s', async ([encoding, compress]) => {
  const url = page(compress('squeezed'), { ...TEXT, 'content-encoding': encoding });
  expect((await fetcher.fetch(url)).text).toBe('squeezed');
});

const MEGABYTE = Buffer.alloc(1e6, 'a');
test.for([
  ['plain', { 'content-length': 1e9 }, MEGABYTE],
  ['chunked', {}, MEGABYTE],
  ['compressed', { 'content-encoding': 'gzip' }, zlib.gzipSync(MEGABYTE)],
])('gives up on a 1 GB body that is %s', async ([, headers, piece]) => {
  let sentBytes = 0;
  function* pieces() {
    for (let count = 0; count < 1_000; count += 1) {
      sentBytes += piece.length;
      yield piece;
    }
  }
  const url = route((response) => {
    response.setHeader('content-type', 'text/plain');
    pipeline(Readable.from(pieces()), response.writeHead(200, headers), () => {});
  });
  expect((await fetcher.fetch(url)).error).toBe('The page is over the limit of 10 MB.');
  expect(sentBytes).toBeLessThan(100e6);
});

test.for([
  ['the name', () => `http://slow.test:${site.port}/`],
  ['the headers', () => route(() => {})],
  ['the body', () => route((response) => void response.writeHead(200, TEXT).write('a'))],
])('gives up when %s stalls', async ([, url]) => {
  expect((await fetcher.fetch(url(), 200)).error).toContain(
    'did not finish answering within 0.2 s',
  );
});

test('stops a page that is too costly to convert, and converts the next', async () => {
  const url = page('<div>'.repeat(1_500_000), { 'content-type': 'text/html' });
  expect((await fetcher.fetch(url, 1_500)).error).toMatch(
    /too (long|much memory) to turn into text/,
  );
  expect((await site.fetchBody('<p>next', 'text/html')).text).toBe('next');
});
