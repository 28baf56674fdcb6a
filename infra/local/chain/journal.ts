import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';

export interface Journal<Line> {
  past: Line[];
  append(line: Line): void;
}

/** One JSON value a line. A last line that a kill cut short was never acknowledged, and is dropped. */
export function openJournal<Line>(path: string): Journal<Line> {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const wholeBytes = bytes.lastIndexOf('\n') + 1;
  if (wholeBytes < bytes.length) truncateSync(path, wholeBytes);
  const lines = bytes.toString('utf8', 0, wholeBytes).split('\n').slice(0, -1);
  return {
    past: lines.map((line) => JSON.parse(line) as Line),
    append: (line) => appendFileSync(path, `${JSON.stringify(line)}\n`),
  };
}
