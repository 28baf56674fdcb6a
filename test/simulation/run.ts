import { parseArgs } from 'node:util';
import { total } from './check/history.ts';
import { PLANTED } from './planted.ts';
import { catchBug, simulate } from './simulate.ts';
import { FAULTS, LEFT_OUT } from './world/plan.ts';

const USAGE = `npm run simulate -- [--seed N | --seed FIRST-LAST] [--minds N] [--twins] [--plant BUG] [--trace]
npm run simulate -- --planted [--plant BUG]

Bugs: ${Object.keys(PLANTED).join(', ')}`;

function readOptions() {
  const flag = { type: 'boolean' } as const;
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      minds: { type: 'string', default: '8' },
      plant: { type: 'string' },
      help: flag,
      planted: flag,
      twins: flag,
      trace: flag,
    },
  });
  const [, first, last = first] = /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(values.seed) ?? [];
  if (!(Number(first) <= Number(last))) throw new Error(`"${values.seed}" is no seed or range.`);
  if (!/^[1-9]\d?$/.test(values.minds)) throw new Error('A life has 1 to 99 minds.');
  if (values.plant && !Object.hasOwn(PLANTED, values.plant))
    throw new Error(`There is no planted bug "${values.plant}".`);
  return { ...values, minds: Number(values.minds), first: Number(first), last: Number(last) };
}

const sumOf = (counts): number => total(Object.values(counts));
const printRows = (counts) =>
  Object.entries(counts).forEach(([name, count]) => console.log(String(count).padStart(9), name));

async function runSeeds({ first, last, minds, twins, plant, trace }) {
  const totals = {};
  const faults = Object.fromEntries(Object.keys(FAULTS).map((fault) => [fault, 0]));
  const recorded = new Set();
  const failed = [];
  for (let seed = first; seed <= last; seed++) {
    const life = await simulate({ seed, minds, twins, plant, trace });
    for (const name in life.totals) totals[name] = (totals[name] ?? 0) + life.totals[name];
    for (const name in life.faults) faults[name] += life.faults[name];
    for (const name of life.recorded) recorded.add(name);
    if (life.failures.length > 0) failed.push(seed);
    const size = twins ? '' : `${life.totals.ticks} ticks, `;
    const verdict = life.failures.length > 0 ? 'FAILED' : 'passed';
    console.log(
      `seed ${seed} ${verdict}: ${size}${sumOf(life.faults)} faults, trace ${life.trace}`,
    );
    for (const failure of life.failures) console.log(`  ${failure}`);
  }
  console.log();
  printRows({ ...totals, faults: sumOf(faults) });
  console.log();
  printRows({ ...faults, "kinds of OpenRouter's recorded failures met": recorded.size });
  for (const fault of LEFT_OUT) console.log(`Left out, since RECORDINGS is not set: ${fault}.`);
  console.log(failed.length > 0 ? `\nFailed: ${failed.join(', ')}` : '\nEvery seed passed.');
  return failed.length === 0;
}

async function catchPlanted({ plant: only }) {
  let areAllCaught = true;
  for (const plant of only ? [only] : Object.keys(PLANTED)) {
    const caught = await catchBug(plant);
    console.log(plant, caught ? `caught by seed ${caught.seed}. ${caught.failure}` : 'MISSED');
    areAllCaught &&= Boolean(caught);
  }
  return areAllCaught;
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
if (options.help) console.log(USAGE);
else process.exitCode = (await (options.planted ? catchPlanted : runSeeds)(options)) ? 0 : 1;
