// `npm run bench` prints the tables of docs/benchmarks.md, which has the method.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { monthlyBill } from './bill.ts';
import { measureFunctions } from './functions.ts';
import { measureInterfaces, measureSamples, SIZES } from './interfaces.ts';
import { installPeers } from './peer.ts';
import { invocationUsd, totalOf } from './prices.ts';
import { race } from './race.ts';
import { measureSavings } from './savings.ts';
import { openStage } from './stage.ts';
import * as tables from './tables.ts';
import { measureAge } from './tokens.ts';

const PAGE = join(import.meta.dirname, '../../docs/benchmarks.md');
const flag = { type: 'boolean' };
const { values: options } = parseArgs({
  options: { json: flag, write: flag, quick: flag, help: flag },
});
if (options.help) {
  console.log('npm run bench -- [--json] [--write] [--quick]\n\nSee docs/benchmarks.md.');
  process.exit();
}

function step(name, work) {
  console.error(`${Math.round(process.uptime())} s: ${name}`);
  return work();
}

/** A stage of its own, so that no part runs on what another has left. */
const staged = (name, measure) =>
  step(name, async () => {
    await using stage = await openStage();
    return await measure(stage);
  });

step('installing the peers', installPeers);
const raced = await staged('beside the peer', race);
const age = await staged('tokens and age', measureAge);
const savings = await staged('caching and flex', measureSavings);
const { runs, toolMs, counts, bills } = await staged('functions and costs', async (stage) => {
  const measured = await measureFunctions(stage);
  const bills = [1, 100, 10_000].map((minds) => [minds, monthlyBill(stage, measured, minds)]);
  return { ...measured, bills: Object.fromEntries(bills) };
});
const slow = options.quick
  ? undefined
  : {
      samples: await step('the samples', measureSamples),
      small: await step('a small platform', () => measureInterfaces(SIZES.small)),
      large: await step('a large platform', () => measureInterfaces(SIZES.large)),
    };

const over = (rival, key) => raced[rival][key] / raced.ours[key];
const keys = {
  ...age,
  ...counts,
  sleepingFleetUsd: bills[10_000].asleep,
  tickAwsUsd: totalOf(invocationUsd(runs.commit, runs.commit)),
  coldRatio: over('peer', 'coldMs'),
  warmCpuRatio: over('peer', 'warmCpuMs'),
  tunedColdRatio: over('tunedPeer', 'coldMs'),
  tunedWarmCpuRatio: over('tunedPeer', 'warmCpuMs'),
};
const printed = [
  tables.machineTable(),
  tables.targetsTable(keys),
  tables.raceTable(raced),
  tables.savingsTable(savings),
  tables.billTable(bills),
  tables.functionsTable(runs),
  ...(slow ? [tables.onceTable(toolMs, slow.samples), tables.interfacesTable(slow)] : []),
];
step('done', () =>
  console.log(
    options.json
      ? JSON.stringify({ ...keys, race: raced, savings, bills, toolMs, ...slow })
      : printed.join('\n\n'),
  ),
);

// A table takes the place of the one with the same header.
if (options.write) {
  const headerOf = (block) => block.split('\n')[0];
  const blocks = readFileSync(PAGE, 'utf8').trimEnd().split('\n\n');
  const renewed = blocks.map(
    (block) => printed.find((table) => headerOf(table) === headerOf(block)) ?? block,
  );
  writeFileSync(PAGE, `${renewed.join('\n\n')}\n`);
}
