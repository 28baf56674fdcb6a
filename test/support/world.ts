import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getAddressDecoder } from '@solana/kit';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { parseDecimal } from '../../catalog/decimal.ts';
import { publishedEntries } from '../../functions/core/books/ledger.ts';
import { TREASURY } from '../../functions/core/books/treasury.ts';
import { addNote } from '../../functions/core/memory/notes.ts';
import { PURSE } from '../../functions/core/purse/purse.ts';
import { publishedTicks } from '../../functions/core/record/tick-record.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { DAY_MS, HOUR_MS } from '../../functions/core/time.ts';
import { auditMind } from '../../infra/cli/audit/audit.ts';
import { chainOf } from '../../infra/cli/chain.ts';
import { readLaunchFile } from '../../infra/cli/launch/launch-file.ts';
import { launchMind } from '../../infra/cli/launch/launch.ts';
import { planLaunch } from '../../infra/cli/launch/plan.ts';
import { connectLocal } from '../../infra/cli/platform.ts';
import { readStatus } from '../../infra/cli/views/status.ts';
import { awsError } from '../../infra/local/call.ts';
import { playAddress } from '../../infra/local/controls.ts';
import { startPlatform } from '../../infra/local/platform.ts';
import { synthesize } from '../../infra/local/synthesize.ts';
import { readTemplate } from '../../infra/local/template.ts';
import { minds } from './command.ts';
import { iamCheck } from './iam.ts';
import { plan, startModel } from './model.ts';
import { scratchFile, scratchFolder } from './scratch.ts';

export const MODEL = 'anthropic/claude-haiku-4.5';
export const sol = (amount) => parseDecimal(String(amount), 9);

let addresses = 0;
export function newAddress() {
  return getAddressDecoder().decode(Buffer.alloc(32, `payee ${++addresses} `));
}

/**
 * A local platform for one test file, with a scripted model. Every AWS call of every function is
 * checked against its synthesized policy, and a test fails if one was refused.
 */
export function useWorld(options = {}) {
  const world = { calls: [], logs: [], denied: [], fault: undefined };
  beforeAll(() => open(world, options));
  afterEach(() => {
    world.fault = undefined;
    expect(world.denied.splice(0), 'calls that IAM refused').toEqual([]);
  });
  afterAll(async () => {
    await world.local[Symbol.asyncDispose]();
    await world.model[Symbol.asyncDispose]();
  });
  return world;
}

async function open(world, options) {
  const dataFolder = scratchFolder();
  // An hour into a day, so that no test straddles midnight by chance.
  writeFileSync(join(dataFolder, 'clock.json'), String(DAY_MS - (Date.now() % DAY_MS) + HOUR_MS));
  const model = await startModel();
  const refusedIn = iamCheck(readTemplate(await synthesize(), '', ''));
  const intercept = async (call, proceed) => {
    world.calls.push(call);
    const refused = ['', 'keeper'].includes(call.caller) ? [] : refusedIn(call);
    world.denied.push(...refused.map((request) => ({ caller: call.caller, ...request })));
    if (refused.length > 0)
      return awsError('AccessDeniedException', `Not authorized: ${refused[0].action}`);
    return world.fault ? world.fault(call, proceed) : proceed();
  };
  const onLog = (line) => world.logs.push(JSON.parse(line));
  const local = await startPlatform({
    dataFolder,
    port: 0,
    manual: true,
    openRouter: { url: model.url },
    intercept,
    ...options,
    onLog,
  });

  const functionName = (name) =>
    local.template
      .resources('AWS::Lambda::Function')
      .find((each) => each.name.includes(`${name}Function`)).name;

  let launched = 0;
  Object.assign(world, {
    dataFolder,
    model,
    local,
    functionName,
    platform: await connectLocal(dataFolder),
    minds: (...args) => minds([...args, '--data', dataFolder]),
    /** The same platform, found as a deployed stack is. */
    onStack(args, env = {}) {
      const { accessKeyId, secretAccessKey } = world.platform.aws.credentials;
      const aws = {
        AWS_ENDPOINT_URL: local.url,
        AWS_REGION: 'us-east-1',
        AWS_ACCESS_KEY_ID: accessKeyId,
        AWS_SECRET_ACCESS_KEY: secretAccessKey,
        AWS_PROFILE: undefined,
      };
      return minds(args, { ...aws, MINDS_STACK: 'Tokenminds', ...env });
    },
    balance: (address) => local.chain.account(address)?.lamports ?? 0n,
    metric: (name) => world.logs.filter((line) => line._aws && name in line).length,
    kill: (name) => local.lambda.kill(functionName(name)),
    async skip(durationMs) {
      local.clock.advanceTo(local.clock.now() + durationMs);
      world.platform = await connectLocal(dataFolder);
      await local.poller.drain();
    },
    feePayer: (await local.lambda.invoke(local.template.outputs.settleArn, { ask: 'feePayer' }))
      .address,
    keeperWallet: await playAddress('keeper'),
    launch: (settings = {}, script = {}) => launch(world, `M${++launched}`, settings, script),
    /** A mind whose treasury holds 0.7 SOL, and that has had its first two ticks. */
    async launchAwake(settings = {}, script = {}) {
      const mind = await world.launch(settings);
      await mind.earn(1).wake();
      return Object.assign(mind, { script: Object.assign(mind.script, script) });
    },
  });
}

async function launch(world, symbol, settings, script) {
  const { local, model, platform } = world;
  const ada = newAddress();
  const file = {
    name: symbol,
    symbol,
    model: MODEL,
    persona: `You are ${symbol}.`,
    payees: { ada },
    ...settings,
  };
  const path = scratchFile(JSON.stringify(file), 'mind.json');
  const launchPlan = await planLaunch(
    platform,
    await readLaunchFile(path, platform.outputs.ceilings),
  );
  await launchMind(platform, launchPlan);
  const { record } = launchPlan;
  const store = openStore(platform.database, record.mint);
  model.scripts.set(file.persona, script);

  const mind = {
    ...record,
    ada,
    store,
    script,
    earn(amount) {
      local.chain.deposit(record.wallet, sol(amount));
      return mind;
    },
    /** Creator fees that wait on its market. */
    trade: (amount) => local.chain.pump.accrueFees(record.mint, sol(amount)),
    /** One tick that plans and makes these moves, and does nothing more if refused. */
    async decide(...moves) {
      const before = script.commit;
      script.commit = (_, round) => (round === 0 ? [plan(), ...moves] : undefined);
      await mind.prompt();
      script.commit = before;
      return mind.lastSteps();
    },
    startWake: () => local.lambda.invoke(platform.outputs.wakeArn, { mint: record.mint }),
    async wake() {
      const report = await mind.startWake();
      await local.poller.drain();
      return report;
    },
    note: (text = 'Have a look.') => addNote(store, text, local.clock.now()),
    /** A note, and the wake that reads it. */
    prompt: (text) => mind.note(text).then(() => mind.wake()),
    purse: () => store.read(PURSE),
    books: () => store.read(TREASURY),
    status: () => readStatus(store, local.clock.now()),
    ticks: async (zone) =>
      (await Array.fromAsync(publishedTicks(store))).filter((tick) => !zone || tick.zone === zone),
    lastSteps: async (zone = 'commit') => (await mind.ticks(zone)).at(-1).steps,
    entries: async (kind) =>
      (await Array.fromAsync(publishedEntries(store))).filter(
        (entry) => !kind || entry.kind === kind,
      ),
    requests: (zone) =>
      model.requests.filter(
        (each) => each.persona === file.persona && (!zone || each.zone === zone),
      ),
    audit: async () => auditMind(store, await chainOf(platform)),
    async expectBalanced() {
      expect(await mind.audit()).toMatchObject({
        differences: [],
        unbookedSol: '0',
        movesInFlight: 0,
      });
    },
  };
  return mind;
}
