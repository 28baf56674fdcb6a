import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startProgress } from '../../../infra/cli/progress.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function shownIn(durationMs, isTTY) {
  let written = '';
  const progress = startProgress('Begun', { isTTY, write: (text) => (written += text) });
  progress.show('3 of 9 \u001B[2J');
  vi.advanceTimersByTime(durationMs);
  progress[Symbol.dispose]();
  vi.advanceTimersByTime(60_000);
  return written;
}

test('a quick command shows nothing', () => {
  expect([shownIn(900, true), shownIn(9_000, false)]).toEqual(['', '']);
});

test('a terminal gets one line, which is cleared at the end', () => {
  expect(shownIn(1_000, true)).toBe('\r\u001B[K3 of 9 \\u001b[2J\r\r\u001B[K');
});

test('a log gets plain lines now and then', () => {
  expect(shownIn(25_000, false)).toBe('3 of 9 \\u001b[2J\n'.repeat(2));
});
