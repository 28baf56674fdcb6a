import { arch, availableParallelism, loadavg } from 'node:os';
import { SIZES } from './interfaces.ts';
import { invocationUsd, totalOf } from './prices.ts';

const number = (value, digits = 0) =>
  value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
const ms = (value) => (value < 10_000 ? `${number(value)} ms` : `${number(value / 1_000)} s`);
const usd = (value) => `$${value < 0.01 ? value.toPrecision(2) : number(value, 2)}`;
const percent = (share) => `${number(100 * share)}%`;
const ratio = (value) => number(value, 2);

const table = (header, rows) =>
  [
    `| ${header.join(' | ')} |`,
    `|${header.map(() => '---').join('|')}|`,
    ...rows.map((row) => `| ${row.join(' | ')} |`),
  ].join('\n');

export function machineTable() {
  const row = [
    `${availableParallelism()}, ${arch()}`,
    process.versions.node,
    number(loadavg()[1], 1),
  ];
  return table(['Cores', 'Node', 'Load average during the run'], [row]);
}

/** What each key is, how it is shown, and the most (or least) that it should be. */
const TARGETS = {
  commitFixedTokens: { what: "COMMIT's instructions and tools", show: number, most: 2_000 },
  researchFixedTokens: { what: "RESEARCH's instructions and tools", show: number, most: 2_000 },
  commitRequestTokens: {
    what: 'A whole COMMIT request, after 10,000 ticks and memories',
    show: number,
    most: 4_000,
  },
  ageRatio: { what: "A tick's reads at ten times the history", show: ratio, most: 1.2 },
  idleModelCalls: { what: 'Model calls of a wake with nothing to do', show: number, most: 0 },
  idleRpcCalls: { what: 'Its RPC requests', show: number, most: 1 },
  idleReads: { what: 'Its items read', show: number, most: 4 },
  idleWrites: { what: 'Its items written and messages sent', show: number, most: 0 },
  sleepingFleetUsd: { what: 'A month of 10,000 sleeping minds', show: usd, most: 75 },
  tickAwsUsd: { what: 'A COMMIT tick with one move', show: usd, most: 0.0002 },
  coldRatio: { what: "The peer's cold start over ours", show: ratio, least: 2 },
  warmCpuRatio: { what: "The peer's warm CPU time over ours", show: ratio, least: 2 },
  tunedColdRatio: {
    what: 'Cold, with the peer and its AWS clients tuned as ours are',
    show: ratio,
  },
  tunedWarmCpuRatio: { what: 'Warm, likewise', show: ratio },
};

export function targetsTable(keys) {
  const rows = Object.entries(TARGETS).map(([key, { what, show, most = Infinity, least = 0 }]) => {
    const bound = (least || most).toLocaleString('en-US', { maximumFractionDigits: 4 });
    const target =
      !least && most === Infinity
        ? 'None'
        : `${show === usd ? '$' : ''}${bound} ${least ? 'or more' : 'or less'}`;
    const holds = least <= keys[key] && keys[key] <= most;
    return [`\`${key}\``, what, show(keys[key]), holds ? target : `${target}: **missed**`];
  });
  return table(['Key', 'What', 'Figure', 'Target'], rows);
}

const LOOPS = {
  ours: 'Ours, as shipped',
  peer: 'Vercel `ai`, as its docs set it up',
  tunedPeer: 'Vercel `ai`, tuned alike',
  noLoop: 'None: the store work alone',
};

export function raceTable(race) {
  const beside = (run, key, digits) =>
    `${number(run[key], digits)} ms (${ratio(run[key] / race.ours[key])})`;
  const rows = Object.entries(race).map(([name, run]) => [
    LOOPS[name],
    number(run.awsRequests),
    `${number(run.bundleKb)} kB`,
    beside(run, 'coldMs'),
    beside(run, 'coldCpuMs'),
    beside(run, 'warmCpuMs', 1),
    `${number(run.residentMb)} MB`,
  ]);
  return table(
    ['Loop', 'AWS requests', 'Bundle', 'Cold start', 'Its CPU', 'Warm CPU', 'Memory'],
    rows,
  );
}

export function savingsTable(savings) {
  const rows = Object.entries(savings).map(([id, each]) => [
    `\`${id}\``,
    number(each.promptTokens),
    `$${number(each.listedUsd, 4)}`,
    percent(each.byCache),
    percent(each.withFlex),
  ]);
  return table(
    ['Model', 'Prompt tokens', 'At list price', 'Saved by the cache', 'With flex too'],
    rows,
  );
}

const BILL_PARTS = {
  fixed: 'Fixed: secrets, alarms, dashboard, idle queues',
  scheduler: 'Scheduler',
  dynamoDb: 'DynamoDB',
  lambda: 'Lambda',
  logs: 'Logs',
  other: 'Data sent, and reading secrets',
  asleep: '**All asleep**',
  awake: '**All awake**',
};

export function billTable(bills) {
  const minds = Object.keys(bills).map(
    (count) => `${number(Number(count))} mind${count > 1 ? 's' : ''}`,
  );
  const rows = Object.entries(BILL_PARTS).map(([part, name]) => [
    name,
    ...Object.values(bills).map((bill) => `$${number(bill[part], 2)}`),
  ]);
  return table(['A month', ...minds], rows);
}

const JOBS = {
  wake: 'Nothing to do',
  commit: 'One call, one move',
  settle: 'That move',
  research: 'Six calls',
  read: 'Two commands',
  browse: 'Two pages, one of 2 MB',
  write: 'A command, a 2 MB page',
  site: "A mind's page",
};

export function functionsTable(runs) {
  const rows = Object.entries(runs).map(([name, run]) => [
    name,
    JOBS[name],
    `${number(run.bundleKb)} kB`,
    ms(run.loadMs),
    ms(run.coldMs),
    `${number(run.residentMb)} of ${number(run.memoryMb)} MB`,
    usd(totalOf(invocationUsd(run, run))),
  ]);
  return table(['Function', 'Job', 'Files', 'Loading', 'With the job', 'Memory', 'AWS cost'], rows);
}

const TOOLS = {
  firstCommand: 'A shell command, with the start of its process',
  laterCommand: 'A later command',
  smallPage: 'A 20 kB page, with the start of its process',
  largePage: 'A 2 MB page',
};

export function onceTable(toolMs, samples) {
  const tools = Object.entries(TOOLS).map(([key, name]) => [name, toolMs[key]]);
  const rows = [...Object.entries(samples), ...tools].map(([name, time]) => [name, ms(time)]);
  return table(['What', 'Time'], rows);
}

export function interfacesTable({ small, large }) {
  const rows = Object.keys(small).map((name) => [name, ms(small[name]), ms(large[name])]);
  const headings = Object.values(SIZES).map(({ minds }) => `${number(minds)} minds`);
  return table(['Interface', ...headings], rows);
}
