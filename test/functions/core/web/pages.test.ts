import { expect, test } from 'vitest';
import { pageOf } from '../../../../functions/core/web/pages.ts';

function bodies(text) {
  const count = Number(/of (\d+)/.exec(pageOf(text, 1))[1]);
  return Array.from({ length: count }, (_, index) => pageOf(text, index + 1).replace(/^.*\n/, ''));
}

test('pages break at line ends, and add up to the text', () => {
  const text = Array.from({ length: 3_000 }, (_, index) => `line ${index}\n`).join('');
  expect(bodies(text).join('')).toBe(text);
  for (const body of bodies(text)) expect(body).toMatch(/^line [^]{1,7994}\n$/);
  expect(pageOf(text, 1)).toMatch(
    /^\[Page 1 of 4\. For more, fetch the same url with page 2\.\]\n/,
  );
  expect(pageOf(text, 4)).toMatch(/^\[Page 4 of 4\. This is the last page\.\]\n/);
});

test('an endless line is cut between characters', () => {
  const text = `a${'😀'.repeat(9_000)}`;
  expect(bodies(text).join('')).toBe(text);
  expect(bodies(text).map((body) => body.isWellFormed())).toEqual([true, true, true]);
});

test.for([0, 2, -1, 1.5, Number.NaN])('page %s of a short text does not exist', (page) => {
  expect(pageOf('short', page)).toBe(`There is no page ${page}. This document has only page 1.`);
});
