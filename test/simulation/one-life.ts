// One seed's life and its check, in a process of its own. It prints the outcome as JSON.
import { hash } from 'node:crypto';
import { enableCompileCache } from 'node:module';
import { patchProduct } from './patch.ts';
import { runClock } from './world/clock.ts';
import { evidence, faults, options, runAs, traceHash } from './world/run.ts';
import { tame } from './world/tame.ts';

enableCompileCache();
patchProduct(options.plant);
const { live } = await import('./world/life.ts');
const { chain } = await import('./world/rpc-node.ts');
const { check } = await import('./check/check.ts');

tame();
let hasEnded = false;
void runAs({ name: 'world' }, live).then(() => (hasEnded = true));
await runClock();
if (!hasEnded) throw new Error('The clock ran out of events while the world was waiting.');

const { failures, totals, commitRequests } = runAs({ name: 'checker' }, () =>
  check(evidence, chain),
);
const outcome = {
  seed: options.seed,
  trace: traceHash(),
  failures,
  totals,
  faults,
  recorded: [...new Set(evidence.bill.flatMap(({ recorded }) => recorded ?? []))],
  commitRequests: commitRequests.map(({ name, body }) => `${name} ${hash('sha1', body)}`),
};
if (options.trace) for (const request of commitRequests) console.error(request.name, request.body);
process.stdout.write(JSON.stringify(outcome));
