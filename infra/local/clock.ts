import { writeFileSync } from 'node:fs';
import { readJson, writeJson } from './json-file.ts';

/** Real time plus an offset that only grows. */
export interface Clock {
  now(): number;
  advanceTo(at: number): void;
  /** Shared with every thread, which adds it to `Date.now()`. */
  offsetMs: Float64Array;
}

export function openClock(path: string): Clock {
  const offsetMs = new Float64Array(new SharedArrayBuffer(8));
  offsetMs[0] = readJson<number>(path) ?? 0;
  writeJson(path, offsetMs[0]);
  const now = (): number => Date.now() + offsetMs[0]!;
  return {
    now,
    offsetMs,
    advanceTo(at) {
      const offset = at - Date.now();
      if (offset <= offsetMs[0]!) return;
      // In place, at a tenth of the cost of a new file: one short write, which never shortens it.
      writeFileSync(path, String(offset).padEnd(24), { flag: 'r+' });
      offsetMs[0] = offset;
    },
  };
}
