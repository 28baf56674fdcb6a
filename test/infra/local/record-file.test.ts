import { appendFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openRecordFile } from '../../../infra/local/record-file.ts';
import { scratchFile } from '../../support/scratch.ts';

test('a change leaves the whole file alone, and outlives a kill in the midst of the next', () => {
  const path = scratchFile('{"a":1}', 'schedules.json');
  openRecordFile(path).set('b', 2);
  expect(readFileSync(path, 'utf8')).toBe('{"a":1}');
  appendFileSync(`${path}.journal`, '["c",');

  openRecordFile(path).set('d', 4);
  expect(Object.fromEntries(openRecordFile(path).all)).toEqual({ a: 1, b: 2, d: 4 });
});
