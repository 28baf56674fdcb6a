import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { askParent, serve } from '../../../../functions/core/sandbox/serve.ts';

const kept = [];
const jobs = {
  echo: (value) => value,
  ask: (question) => askParent(question),
  environment: () => ({ ...process.env }),
  read: (path) => readFileSync(path, 'utf8'),
  write: (path) => writeFileSync(path, ''),
  spawn: () => spawnSync(process.execPath, ['--version']).status,
  exit: () => process.exit(1),
  spin() {
    for (;;);
  },
  fillHeap() {
    for (;;) kept.push(Array.from({ length: 100_000 }, (_, index) => ({ index })));
  },
  // Bounded, so that a broken cap fails the test and spares the machine.
  fillBuffers() {
    while (kept.length < 100) kept.push(Buffer.alloc(8_000_000, 1));
  },
};

await serve(async ([name, argument]) => {
  try {
    return jobs[name](argument);
  } catch (error) {
    return error.code;
  }
});
