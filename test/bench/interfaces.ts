import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { TREASURY } from '../../functions/core/books/treasury.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { HOUR_MS } from '../../functions/core/time.ts';
import { connectLocal } from '../../infra/cli/platform.ts';
import { startPlatform } from '../../infra/local/platform.ts';
import { person } from '../support/chain.ts';
import { minds, MINDS } from '../support/command.ts';
import { launchFleet } from '../support/fleet.ts';
import { fillLedger } from '../support/long-ledger.ts';
import { giveHistory } from './history.ts';
import { NO_KEYS } from './stage.ts';
import { median } from './statistics.ts';

export const SIZES = {
  small: { minds: 10, entries: 100, ticks: 20, holders: 100 },
  large: { minds: 10_000, entries: 100_000, ticks: 2_000, holders: 10_000 },
};

/** MIND is the one mind that has the entries and the ticks. A list of commands undoes itself. */
const COMMANDS = [
  '--help',
  'status MIND',
  'list',
  'feed MIND',
  'ledger MIND --last 20',
  'ledger MIND --csv',
  'audit MIND',
  'audit',
  'memory list MIND',
  'memory why R2.1 --mind MIND',
  ['memory revoke site:example.com', 'memory restore site:example.com'],
  'inbox MIND',
  'diary MIND',
  'genome MIND',
  'errands MIND',
  'limits MIND',
  'catalog list',
  'doctor',
  'dead-letters list',
  'dead-letters retry',
  'reconcile MIND',
  'secrets set --search none',
  'verify URL MIND',
  'wake MIND --wait',
  'errand MIND What_have_my_ticks_cost? --wait',
  'fund MIND 1',
  'note MIND Hello.',
  ['pause MIND', 'wind-down MIND', 'wind-down MIND --cancel', 'resume MIND'],
  ['pause --all', 'resume --all'],
  'sim fees MIND 1',
  'sim skip 1m',
];
const OF_A_MIND = ['', '/diary', '/genome', '/notes', '/ledger'];
const ROUTES = [
  '/',
  '/?q=F0000',
  ...[...OF_A_MIND, '/limits', '/feed.atom'].map((part) => `/minds/MIND${part}`),
  '/catalog',
  '/about',
  '/api/minds',
  '/api/minds?q=F0000',
  ...[...OF_A_MIND, '/feed', '/days'].map((part) => `/api/minds/MIND${part}`),
  '/api/catalog',
  '/api/openapi.json',
];
const recordedList =
  process.env.RECORDINGS && join(process.env.RECORDINGS, 'openrouter/models-2026-08-22.json');
const RUNS = 3;
/** Whatever takes longer is run once. */
const LONG_MS = 1_000;
const REFUSING_CDK = `import { registerHooks } from 'node:module';
registerHooks({ resolve: (name, context, next) => { if (name.startsWith('aws-cdk')) throw new Error('It loads CDK.'); return next(name, context); } });`;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work, taking turns. */
async function medians(works) {
  const rounds = [];
  while (rounds.length < RUNS && !(rounds[0]?.[0] > LONG_MS)) {
    const round = [];
    for (const work of works) round.push(await timed(work));
    rounds.push(round);
  }
  return works.map((_, index) => median(rounds.map((round) => round[index])));
}

async function run(folder, args, env = {}) {
  const result = await minds([...args, '--data', folder], { ...NO_KEYS, ...env });
  assert.equal(
    result.code,
    0,
    `minds ${args.join(' ')}: ${result.stderr}${result.stdout.slice(-2_000)}`,
  );
  return result;
}

function scratch() {
  const path = mkdtempSync(join(tmpdir(), 'tokenminds-bench-'));
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true }) };
}

/** A real `minds dev`, and how long it took to say that it is ready. */
async function startDev(folder, ...flags) {
  const args = [MINDS, 'dev', '--json', '--port', '0', '--data', folder, ...flags];
  const start = performance.now();
  const dev = spawn(process.execPath, args, {
    env: { ...process.env, ...NO_KEYS },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const closed = once(dev, 'close');
  const [line] = await Promise.race([once(createInterface(dev.stdout), 'line'), closed]);
  assert.ok(JSON.parse(line)?.url, `minds dev did not start: ${line}`);
  return { readyMs: performance.now() - start, [Symbol.asyncDispose]: () => (dev.kill(), closed) };
}

/** `minds dev` as a newcomer meets it, with its three samples. */
export async function measureSamples() {
  using folder = scratch();
  await using dev = await startDev(folder.path);
  return {
    '`minds dev` until ready, in a new folder': dev.readyMs,
    '`minds sim run 30d`': await timed(() => run(folder.path, ['sim', 'run', '30d'])),
  };
}

/** Each command and route, on a platform of this size with its real tables. Milliseconds, by name. */
export async function measureInterfaces(size) {
  using folder = scratch();
  const times = {};
  {
    await using local = await startPlatform({ dataFolder: folder.path, port: 0, manual: true });
    const mint = await populate(local, folder.path, size);
    const filledIn = (text) => text.replace('MIND', mint).replace('URL', local.url);

    for (const route of ROUTES)
      [times[`GET \`${route}\``]] = await medians([() => get(local.url + filledIn(route))]);
    for (const lines of COMMANDS.map((each) => [each].flat())) {
      const commands = lines.map((line) =>
        line.split(' ').map((word) => filledIn(word).replaceAll('_', ' ')),
      );
      const env = {
        NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(REFUSING_CDK)}`,
      };
      if (size === SIZES.small) for (const args of commands) await run(folder.path, args, env);
      const taken = await medians(commands.map((args) => () => run(folder.path, args)));
      for (const [index, line] of lines.entries())
        times[`\`minds ${line.replaceAll('_', ' ')}\``] = taken[index];
    }
    Object.assign(times, await launchAndReward(local, folder.path, size.holders));
  }
  await using dev = await startDev(folder.path, '--manual', '--empty');
  return { ...times, '`minds dev` until ready, on that data': dev.readyMs };
}

async function get(url) {
  const response = await fetch(url);
  await response.arrayBuffer();
  assert.equal(response.status, 200, url);
}

async function wake(local, mint) {
  await local.lambda.invoke(local.template.outputs.wakeArn, { mint });
  await local.poller.drain();
}

async function populate(local, folder, { minds: count, entries, ticks }) {
  const [{ mint, wallet }] = await launchFleet(folder, count);
  local.chain.deposit(wallet, 1_000_000_000n);
  await wake(local, mint);
  await fillLedger(folder, mint, entries);
  await giveHistory({ store: openStore((await connectLocal(folder)).database, mint) }, ticks);
  await wake(local, mint);
  return mint;
}

async function launchAndReward(local, folder, count) {
  const path = join(folder, 'mind.yaml');
  writeFileSync(path, '{name: Giver, symbol: GIVE, model: openai/gpt-5-mini, persona: Plain.}');
  let launched;
  const launchMs = await timed(
    async () => (launched = await run(folder, ['launch', path, '--json'])),
  );
  const { mint, wallet } = launched.json();
  const holders = Array.from({ length: count }, (_, index) => ({
    owner: person(),
    tokens: BigInt(1_000 + (index % 500)) * 1_000_000n,
  }));
  await local.chain.pump.addHolders(mint, holders);
  local.chain.deposit(wallet, 300_000_000_000n);
  await wake(local, mint);
  local.clock.advanceTo(local.clock.now() + HOUR_MS);
  await run(folder, ['note', mint, 'Reward the holders with 20 SOL.']);

  const store = openStore((await connectLocal(folder)).database, mint);
  const rewardMs = await timed(async () => {
    do await wake(local, mint);
    while ((await store.read(TREASURY)).intents.length > 0);
  });
  assert.ok(holders.every(({ owner }) => local.chain.account(owner)?.lamports > 0n));
  const timeOf = (...args) => timed(() => run(folder, args));
  return {
    '`minds init FILE`': await timeOf('init', join(folder, 'new.yaml')),
    '`minds sim graduate MIND`': await timeOf('sim', 'graduate', mint),
    ...(recordedList && {
      '`minds catalog build --from FILE`': await timeOf(
        'catalog',
        'build',
        '--from',
        recordedList,
        '--out',
        join(folder, 'catalog.json'),
      ),
    }),
    '`minds launch FILE`': launchMs,
    'A reward to every holder, from the wake to the last payment': rewardMs,
  };
}
