import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'parse5';
import { afterAll, expect, test } from 'vitest';
import { hasRecordings, recordingPath } from '../../../support/recordings.ts';
import { localSite } from './local-site.ts';

const site = await localSite();
afterAll(() => site.close());
const markdown = async (html) => (await site.fetchBody(html, 'text/html')).text;
const bytes = (latin1) => Buffer.from(latin1, 'latin1');

test('keeps prices apart from what stands next to them', async () => {
  const text = await markdown(
    '<p>$2<sup>1</sup> <s>$5</s> <span>$9</span><span>99</span> $<b>1</b>.50',
  );
  expect(text).toBe('$2<sup>1</sup> ~~$5~~ $9 99 $**1**.50');
});

test('keeps each cell of a table in its column', async () => {
  const text = await markdown(`<table><tr><th>Plan<th colspan=2>Price
    <tr><td rowspan=2>Pro<td>month<td>$10<tr><td>year<td>$100<td>a|b</table>`);
  const cells = text.split('\n').map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  expect(cells).toEqual([
    ['Plan', 'Price', '', ''],
    ['---', '---', '---', '---'],
    ['Pro', 'month', '$10'],
    ['Pro', 'year', '$100', 'a\\|b'],
  ]);
});

test('unwraps a layout table, and keeps the table inside it', async () => {
  const text = await markdown('<table><tr><td><table><tr><th>a<th>b<tr><td>1<td>2</table></table>');
  expect(text).toBe('| a | b |\n| --- | --- |\n| 1 | 2 |');
});

test('resolves links, and drops scripts and pictures', async () => {
  const text = await markdown(`<base href="https://a.test/x/y"><script>run()</script>
    <a href="../z">on</a> <a href="javascript:run()">off</a><img src="data:,AAAA" alt="a cat">`);
  expect(text).toBe('[on](https://a.test/z) off (image: a cat)');
});

test.for([
  ['a header', 'text/plain; charset=Shift_JIS', bytes('\x93\xfa\x96\x7b'), '日本'],
  ['a meta tag', 'text/html', bytes('<meta charset="windows-1251">\xe4\xe0'), 'да'],
  [
    'a header over a meta tag',
    'text/html;charset=gbk',
    bytes('<meta charset=utf-8>\xd6\xd0'),
    '中',
  ],
  ['a byte order mark', 'text/html;charset=latin1', Buffer.from('\ufeff<p>é', 'utf16le'), 'é'],
  ['Latin-1, read as browsers do', 'text/plain;charset=iso-8859-1', bytes('\x805'), '€5'],
  ['nothing, in UTF-8', 'text/html', '<p>é☕', 'é☕'],
  ['nothing, in older text', 'text/plain', bytes('caf\xe9'), 'café'],
  ['nothing, not even a type', undefined, '<!doctype html><h1>é</h1>', '# é'],
])('takes the charset from %s', async ([, type, body, expected]) => {
  expect((await site.fetchBody(body, type)).text).toBe(expected);
});

test('passes JSON through, with its large numbers whole', async () => {
  const json = '{"supply":18446744073709551615,"note":"<p>"}';
  expect((await site.fetchBody(json, 'application/json')).text).toBe(json);
});

test('reads a PDF, whatever its type is said to be', async () => {
  const content = 'BT /F 12 Tf 20 50 Td (Price: $12.50) Tj ET';
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 99]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>',
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
  ].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`);
  const pdf = `%PDF-1.4\n${objects.join('')}trailer\n<</Root 1 0 R>>\n%%EOF`;
  for (const type of ['application/pdf', 'application/octet-stream'])
    expect((await site.fetchBody(pdf, type)).text).toBe('Price: $12.50');
  expect((await site.fetchBody('%PDF-1.4 torn', 'application/pdf')).error).toContain('damaged');
});

test.for(['image/png', 'application/zip', 'text/plain'])(
  'names a binary sent as %s',
  async (type) => {
    const { error } = await site.fetchBody(bytes('PK\x03\x04\0\0'), type);
    expect(error).toBe(`This is a binary file (${type}), not text.`);
  },
);

test('says so when a page has no text', async () => {
  expect((await site.fetchBody('<script>draw()</script>', 'text/html')).error).toContain('no text');
});

const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join(' ');
const wordsOf = (text) => text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu);

test.runIf(hasRecordings)('saved pages keep 99% of their expected words', async () => {
  const names = readdirSync(recordingPath('pages')).filter((name) => !name.endsWith('.md'));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const read = (file) => readFileSync(recordingPath(`pages/${name}/${file}.html`));
    const { text } = await site.fetchBody(read('source'), 'text/html; charset=utf-8');
    const kept = new Set(wordsOf(text));
    const expected = wordsOf(textOf(parse(read('expected').toString())));
    const recall = expected.filter((word) => kept.has(word)).length / expected.length;
    expect(recall, name).toBeGreaterThanOrEqual(0.99);
  }
});
