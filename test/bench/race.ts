import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { OUTCOMES } from '../../functions/core/record/outcomes.ts';
import { coldStart, EMPTY, startInstance } from './instance.ts';
import { bundleRival, RIVALS } from './peer.ts';
import { THREE_CALLS } from './scripts.ts';
import { mean, median } from './statistics.ts';

const COLD_RUNS = 21;
const WARM_UP = 20;
const WARM_RUNS = 150;

/** Our commit bundle and its rivals, taking turns at the same three-call tick. */
export async function race(stage) {
  const ours = stage.bundle('commit');
  const bundles = { ours };
  for (const name of Object.keys(RIVALS))
    bundles[name] = { ...ours, file: await bundleRival(name, stage.folder) };
  const names = Object.keys(bundles);
  const mind = await stage.launch({ sol: 10 });
  stage.model = THREE_CALLS;
  const awsRequests = await sameWork(stage, mind, bundles);
  const inTurn = (run) => names.map((_, index) => names[(index + run) % names.length]);
  const lists = () => Object.fromEntries(names.map((name) => [name, []]));

  const [cold, empty] = [lists(), []];
  for (let run = 0; run < COLD_RUNS; run++) {
    empty.push(await coldStart(EMPTY));
    for (const name of inTurn(run))
      cold[name].push(await coldStart(bundles[name], await mind.callTick('commit')));
  }

  const warm = lists();
  await using stack = new AsyncDisposableStack();
  const instances = Object.fromEntries(
    names.map((name) => [name, stack.use(startInstance(bundles[name]))]),
  );
  for (let run = 0; run < WARM_UP + WARM_RUNS; run++) {
    stage.calls = [];
    for (const name of inTurn(run))
      warm[name].push(await instances[name].invoke(await mind.callTick('commit')));
  }

  const beyondEmpty = (runs, key) => median(runs, key) - median(empty, key);
  return Object.fromEntries(
    names.map((name) => [
      name,
      {
        awsRequests,
        bundleKb: statSync(bundles[name].file).size / 1_000,
        coldMs: beyondEmpty(cold[name], 'wallMs'),
        coldCpuMs: beyondEmpty(cold[name], 'cpuMs'),
        // The mean, so that collecting garbage counts.
        warmCpuMs: mean(warm[name].slice(WARM_UP), 'cpuMs'),
        residentMb: median(cold[name], 'residentMb'),
      },
    ]),
  );
}

/** Each must send as many of each request to AWS, and publish the same steps. Gives the count. */
async function sameWork(stage, mind, bundles) {
  const work = [];
  for (const bundle of Object.values(bundles)) {
    const event = await mind.callTick('commit');
    const calls = await stage.during(() => coldStart(bundle, event));
    const { steps, moves, memories } = (await mind.store.read(OUTCOMES)).unpublished;
    const requests = calls
      .filter(({ service }) => service !== 'openrouter')
      .map(({ service, operation }) => `${service} ${operation}`)
      .toSorted();
    work.push({ requests, moves, memories, steps: steps.map(({ text }) => text) });
  }
  assert.equal(work[0].moves, 1);
  for (const each of work) assert.deepEqual(each, work[0]);
  return work[0].requests.length;
}
