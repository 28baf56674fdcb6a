import { afterEach, expect, test, vi } from 'vitest';
import { onlyOurStyles, styled } from '../../../infra/cli/terminal.ts';

afterEach(() => vi.unstubAllEnvs());

test('our own styles reach the terminal, and no other code does', () => {
  vi.stubEnv('NO_COLOR', undefined).stubEnv('FORCE_COLOR', '1');

  expect(onlyOurStyles(`${styled('bold', 'a\u001b[8m')}\n\u001b[2J\r`)).toBe(
    '\u001b[1ma\\u001b[8m\u001b[22m\n\\u001b[2J\\u000d',
  );
});
