import { expect, test } from 'vitest';
import { assertModestJson } from '../../../functions/core/http/modest-json.ts';

const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

test('it takes JSON up to its limits, and names the one that is passed', () => {
  assertModestJson(`[${nested(31)},${nested(31)}]`);
  expect(() => assertModestJson(nested(33))).toThrow('nested over 32 deep');
  assertModestJson('[1,2,3]', 3);
  expect(() => assertModestJson('[1,2,3,4]', 3)).toThrow('over 3 values');
});

test('what is in a string is not counted, and an escape hides nothing after it', () => {
  assertModestJson(JSON.stringify(`"${nested(40)},,,,`), 1);
  expect(() => assertModestJson(`["\\\\",${nested(40)}]`)).toThrow('nested');
});
