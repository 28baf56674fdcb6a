import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { afterAll, expect, test } from 'vitest';
import { frameReader, toFrame } from '../../../../functions/core/sandbox/frames.ts';
import { openSandbox } from '../../../../functions/core/sandbox/sandbox.ts';
import { bundleScript } from '../../../../infra/stack/bundle-children.ts';
import { scratchFile, scratchFolder } from '../../../support/scratch.ts';

const script = join(scratchFolder(), 'trial.mjs');
bundleScript('test/functions/core/sandbox/trial-child.ts', script);
const sandbox = openSandbox(script, 160);
afterAll(() => sandbox.close());
const run = (job, answer) => sandbox.run(job, 20_000, answer);

test('jobs sent at once take turns, and large ones arrive whole', async () => {
  const values = ['é'.repeat(3_000_000), 1n, { a: [null] }];
  const outcomes = await Promise.all(values.map((value) => run(['echo', value])));
  expect(outcomes).toEqual(values.map((result) => ({ result })));
});

test('the child has no environment, files or processes', async () => {
  const file = scratchFile('private');
  const { result: environment } = await run(['environment']);
  // macOS gives every process this one.
  expect(Object.keys(environment).filter((name) => !name.startsWith('__CF'))).toEqual([]);
  for (const job of [['read', file], ['write', file], ['spawn']])
    expect(await run(job)).toEqual({ result: 'ERR_ACCESS_DENIED' });
});

test("the parent answers the child's questions, and its failure fails the run", async () => {
  expect(await run(['ask', 2], async (number) => number * 2)).toEqual({ result: 4 });
  await expect(run(['ask'], () => Promise.reject(new Error('down')))).rejects.toThrow('down');
  expect(await run(['echo', 1])).toEqual({ result: 1 });
});

test.for([
  ['spin', 300, 'time'],
  ['fillHeap', 20_000, 'memory'],
  ['exit', 20_000, 'crash'],
])('%s is stopped, and the next job runs', async ([name, timeoutMs, stopped]) => {
  expect(await sandbox.run([name], timeoutMs)).toEqual({ stopped });
  expect(await run(['echo', 1])).toEqual({ result: 1 });
});

test.runIf(process.platform === 'linux')('Buffers count against the memory cap', async () => {
  expect(await run(['fillBuffers'])).toEqual({ stopped: 'memory' });
});

test('it works from a bundle in a worker thread', async () => {
  const source = join(import.meta.dirname, '../../../../functions/core/sandbox/sandbox.ts');
  const entry = scratchFile(
    `import { parentPort, workerData } from 'node:worker_threads';
    import { openSandbox } from ${JSON.stringify(source)};
    const sandbox = openSandbox(workerData, 160);
    const outcomes = [await sandbox.run(['spin'], 200), await sandbox.run(['echo', 1], 20_000)];
    await sandbox.close();
    parentPort.postMessage(outcomes);`,
    'entry.mjs',
  );
  const bundle = join(scratchFolder(), 'index.mjs');
  bundleScript(entry, bundle);
  const [outcomes] = await once(new Worker(bundle, { workerData: script }), 'message');
  expect(outcomes).toEqual([{ stopped: 'time' }, { result: 1 }]);
});

test('frames survive any split, and an oversized one is refused by its header', () => {
  const read = frameReader(100);
  const bytes = Buffer.concat([toFrame('a'), toFrame({ b: 1 })]);
  expect([...bytes].flatMap((byte) => read(Buffer.of(byte)))).toEqual(['a', { b: 1 }]);
  expect(read(bytes)).toEqual(['a', { b: 1 }]);
  expect(() => read(toFrame('x'.repeat(200)).subarray(0, 4))).toThrow('over 100 bytes');
});
