import { rmSync } from 'node:fs';
import { openJournal } from './chain/journal.ts';
import { readJson, writeJson } from './json-file.ts';

export interface RecordFile<Value> {
  all: ReadonlyMap<string, Value>;
  set(name: string, value: Value): void;
}

/** A JSON object of any size. A change is one line of a journal, which the next opening folds in. */
export function openRecordFile<Value>(path: string): RecordFile<Value> {
  const journalPath = `${path}.journal`;
  const journal = openJournal<[string, Value]>(journalPath);
  const all = new Map([
    ...Object.entries(readJson<Record<string, Value>>(path) ?? {}),
    ...journal.past,
  ]);
  if (journal.past.length > 0) {
    writeJson(path, Object.fromEntries(all));
    rmSync(journalPath);
  }
  return {
    all,
    set(name, value) {
      journal.append([name, value]);
      all.set(name, value);
    },
  };
}
