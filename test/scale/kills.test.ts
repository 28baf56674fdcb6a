import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { publishedEntries } from '../../functions/core/books/ledger.ts';
import { addNote, noteKey, NOTES } from '../../functions/core/memory/notes.ts';
import { LAUNCH_RECORD } from '../../functions/core/mind/launch-record.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { MINUTE_MS } from '../../functions/core/time.ts';
import { allMinds } from '../../infra/cli/find-mind.ts';
import { readLaunchFile } from '../../infra/cli/launch/launch-file.ts';
import { launchMind } from '../../infra/cli/launch/launch.ts';
import { planLaunch } from '../../infra/cli/launch/plan.ts';
import { connectLocal } from '../../infra/cli/platform.ts';
import { wakeMind } from '../../infra/cli/wake-mind.ts';
import { minds } from '../support/command.ts';
import { spawnDev, startDev } from '../support/dev.ts';
import { seeded } from '../support/random.ts';
import { scaled } from '../support/scale.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';
import { sol } from '../support/world.ts';

const KILLS = scaled(50);
const REQUESTS = ['Buy back 0.01 SOL of our token and burn it.', 'Pay the illustrator 0.01 SOL.'];

const data = scratchFolder();
const run = (...args) => minds([...args, '--data', data, '--json']);
const random = seeded(9);
/** All that the platform has said is done. */
const told = { mints: [], notes: [], entries: new Map(), fees: 0n };
let drafts = 0;

const entriesOf = async (store) =>
  (await Array.fromAsync(publishedEntries(store))).map((entry) => [
    `${store.mint} ${entry.key}`,
    entry,
  ]);

/** Keepers who launch, write, earn, wake and read at once. `afterWake` counts the wakes that began work. */
function load(platform, samples, afterWake) {
  const any = () => samples[random(samples.length)];
  const launch = async () => {
    const symbol = `K${++drafts}`;
    const file = { name: symbol, symbol, model: 'anthropic/claude-haiku-4.5', persona: 'Plain.' };
    const path = scratchFile(JSON.stringify(file), 'mind.json');
    const plan = await planLaunch(platform, await readLaunchFile(path, platform.outputs.ceilings));
    await launchMind(platform, plan);
    told.mints.push(plan.record.mint);
    await sleep(300);
  };
  const prompt = async () => {
    const { store, mint, wallet } = any();
    told.notes.push([mint, await addNote(store, REQUESTS[random(2)], platform.now())]);
    await platform.control('fees', { mint, wallet, isCreator: true, lamports: '100000000' });
    told.fees += 100_000_000n;
    await wakeMind(platform, store);
    afterWake();
    await sleep(100);
  };
  const read = async () => {
    for (const [name, entry] of await entriesOf(any().store)) told.entries.set(name, entry);
    await sleep(100);
  };
  return [launch, prompt, read].map(async (step) => {
    for (;;) await step();
  });
}

async function expectNothingLost(platform) {
  const stored = await allMinds(platform);
  expect(stored.map(({ mint }) => mint)).toEqual(expect.arrayContaining(told.mints));
  for (const [mint, note] of told.notes)
    expect(await openStore(platform.database, mint).get(NOTES, noteKey(note.number))).toEqual(note);
  const earning = stored.filter(({ symbol }) => !symbol.startsWith('K'));
  const entries = new Map((await Promise.all(earning.map(({ store }) => entriesOf(store)))).flat());
  for (const [name, entry] of told.entries) expect(entries.get(name)).toEqual(entry);
  const audit = await run('audit');
  expect(audit.code, audit.stdout).toBe(0);
}

test(
  `${KILLS} kills under load lose nothing that was acknowledged`,
  { timeout: 60 * MINUTE_MS },
  async () => {
    // The first two come in the midst of a start.
    for (const words of ['is starting', 'MOSS is launched']) {
      const starting = await spawnDev(data, ['--manual']).says(words);
      await sleep(random(300));
      await starting.stop('SIGKILL');
    }

    for (let kill = 0; kill < KILLS; kill++) {
      const dev = await startDev(data, ['--manual', ...(kill % 10 > 0 ? ['--empty'] : [])]);
      expect(dev.stderr).toBe('');
      await expectNothingLost(await connectLocal(data));

      // Past the leases that died with the last process.
      await (await connectLocal(data)).control('skip', { durationMs: 15 * MINUTE_MS });
      const platform = await connectLocal(data);
      const samples = await Promise.all(
        (await allMinds(platform))
          .filter(({ symbol }) => ['OWL', 'FOX'].includes(symbol))
          .map(async (mind) => ({ ...mind, ...(await mind.store.read(LAUNCH_RECORD)) })),
      );
      const enough = Promise.withResolvers();
      let wakesLeft = 1 + random(8);
      const keepers = load(platform, samples, () => --wakesLeft === 0 && enough.resolve());
      const stopped = Promise.allSettled(keepers);
      // A keeper who fails before the kill fails the test.
      await Promise.race([enough.promise, ...keepers]);
      await sleep(random(100));
      expect(await dev.stop('SIGKILL')).toEqual([null, 'SIGKILL']);
      await stopped;
    }

    await startDev(data, ['--manual']);
    expect((await run('dev', '--port', '0')).stderr).toContain('Another `minds dev` is using');
    await run('sim', 'run', '3h');
    await expectNothingLost(await connectLocal(data));

    // What the kills cut short has ended by itself, and every sample had its first fees, once.
    const all = (await run('list')).json();
    const income = (symbol) => sol(all.find((mind) => mind.symbol === symbol).incomeSol);
    const unacknowledged = income('OWL') + income('FOX') - sol(4.2) - told.fees;
    expect(income('MOSS')).toBe(sol(0.01));
    expect(unacknowledged).toBeGreaterThanOrEqual(0n);
    expect(unacknowledged).toBeLessThanOrEqual(BigInt(KILLS) * sol(0.1));
    expect(all.filter(({ movesInFlight }) => movesInFlight > 0)).toEqual([]);
    for (const kind of [told.mints, told.notes, [...told.entries]])
      expect(kind.length).toBeGreaterThan(0);
    console.log(
      `${KILLS + 2} kills: ${told.mints.length} launches, ${told.notes.length} notes and ${told.entries.size} entries were acknowledged and kept.`,
    );
  },
);

test('a sample whose launch was cut short before its fees still gets them', async () => {
  const folder = scratchFolder();
  const empty = await startDev(folder, ['--manual', '--empty']);
  await minds(['launch', 'examples/owl.yaml', '--yes', '--data', folder]);
  await empty.stop('SIGKILL');
  expect((await startDev(folder, ['--manual'])).stdout).toContain('Trading earns it 3 SOL');
});
