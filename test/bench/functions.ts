import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ALLOWED_HOSTS_VARIABLE } from '../../functions/core/lambda/environment.ts';
import { launchFleet } from '../support/fleet.ts';
import { startServer } from '../support/http-server.ts';
import { giveHistory } from './history.ts';
import { coldStart, delivery, EMPTY, startInstance } from './instance.ts';
import { storeWork } from './prices.ts';
import { proseWriter } from './prose.ts';
import { ONE_CALL, playing, roundOf, SIX_CALLS } from './scripts.ts';
import { mean, median } from './statistics.ts';

const COLD_RUNS = 5;
const FLEET = 2_000;
const COMMAND = `cat ledger/* | awk -F, '{ n++ } END { print n }'; grep -rci volume steps | sort | tail -1`;

/** Each function's usual job in a new process, and the requests and log of that job. */
export async function measureFunctions(stage) {
  const [sleeper, mind] = [await stage.launch(), await stage.launch({ sol: 10 })];
  await giveHistory(mind, 100);
  await using site = await startServer(({ url }) => pageOf(Number(url.slice(1))));
  const env = { [ALLOWED_HOSTS_VARIABLE]: new URL(site.url).host };
  const tools = {};
  const shell = (label) => [label, ['shell', { command: COMMAND }]];
  const fetching = (label, bytes) => [label, ['fetch', { url: `${site.url}/${bytes}` }]];

  const tick = (zone, script) => async () => {
    stage.model = script;
    return mind.callTick(zone);
  };
  const errand =
    (mode, ...steps) =>
    async () => {
      stage.model = timing(stage, steps, tools);
      return mind.callErrand(mode);
    };
  const jobs = {
    wake: async () => ({ mint: sleeper.mint }),
    commit: tick('commit', ONE_CALL),
    settle: async () => {
      const payer = await stage.launch({ sol: 10 });
      stage.model = ONE_CALL;
      await coldStart(stage.bundle('commit'), await payer.callTick('commit'));
      return delivery({ job: 'settle', mint: payer.mint });
    },
    research: tick('research', SIX_CALLS),
    read: errand('read', shell('firstCommand'), shell('laterCommand')),
    browse: errand('browse', fetching('smallPage', 20_000), fetching('largePage', 2_000_000)),
    write: errand('write', shell(), fetching(undefined, 2_000_000)),
    site: async () => ({
      version: '2.0',
      rawPath: `/minds/${mind.mint}`,
      rawQueryString: '',
      headers: {},
      requestContext: { domainName: 'localhost', http: { method: 'GET' } },
    }),
  };

  const runs = {};
  for (const [name, prepare] of Object.entries(jobs))
    runs[name] = await coldRuns(stage, name, prepare, env);
  const toolMs = Object.entries(tools).map(([label, times]) => [label, median(times)]);
  return { runs, toolMs: Object.fromEntries(toolMs), ...(await idleWakes(stage, sleeper)) };
}

async function coldRuns(stage, name, prepare, env) {
  const bundle = stage.bundle(name);
  const [runs, empty] = [[], []];
  for (let count = 0; count < COLD_RUNS; count++) {
    empty.push(await coldStart(EMPTY));
    const event = await prepare();
    await using instance = startInstance({ ...bundle, env: { ...bundle.env, ...env } });
    stage.childrenMb = 0;
    stage.pid = instance.pid;
    stage.calls = [];
    const run = await instance.invoke(event);
    await instance.end();
    runs.push({
      ...run,
      residentMb: run.residentMb + stage.childrenMb,
      calls: stage.calls.splice(0),
      log: instance.log,
    });
  }
  const files = readdirSync(bundle.folder).map((file) => statSync(join(bundle.folder, file)).size);
  const hasChildren = files.length > 1;
  return {
    ...runs.at(-1),
    bundleKb: files.reduce((total, bytes) => total + bytes) / 1_000,
    memoryMb: bundle.memoryMb,
    logsEachInvocation: bundle.logsEachInvocation,
    loadMs: median(runs, 'loadMs') - median(empty, 'loadMs'),
    coldMs: median(runs, 'wallMs') - median(empty, 'wallMs'),
    // A child's CPU time is not its parent's, so all of the time is taken to be CPU time.
    cpuMs: Math.max(median(runs, 'cpuMs'), hasChildren ? median(runs, 'wallMs') : 0),
    residentMb: median(runs, 'residentMb'),
  };
}

/** A worker that makes these calls and then reports. It notes how long each took, and its children's memory. */
function timing(stage, steps, times) {
  const report = ['report', { answer: 'Done.' }];
  const play = playing(() => [...steps.map(([, call]) => [call]), [report]]);
  let askedAt;
  return (request, proceed) => {
    if (!request.messages) return proceed();
    const [label] = steps[roundOf(request) - 1] ?? [];
    if (label) (times[label] ??= []).push(performance.now() - askedAt);
    assert.doesNotMatch(request.messages.at(-1).content, /^Error|No such file/);
    stage.childrenMb = Math.max(stage.childrenMb, childrenMb(stage.pid));
    askedAt = performance.now();
    return play(request);
  };
}

function childrenMb(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'ppid=,rss='], { encoding: 'utf8' }).split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .reduce((total, [parent, kb]) => total + (parent === pid ? kb / 1_024 : 0), 0);
}

function pageOf(bytes) {
  const prose = proseWriter(bytes);
  let body = '<!doctype html><title>A long page</title><main>';
  while (body.length < bytes)
    body += `<h2>${prose(30)}</h2><p>${prose(300)} <a href="/${body.length}">${prose(20)}</a></p><table><tr><td>${prose(20)}<td>${prose(20)}</table>`;
  return { headers: { 'content-type': 'text/html' }, body };
}

/** Wakes with nothing to do, in one warm instance. Its CPU time is for minds that it has not seen before. */
async function idleWakes(stage, sleeper) {
  const awake = await stage.launch({ sol: 10 });
  let fleet;
  const launch = await stage.during(async () => (fleet = await launchFleet(stage.folder, FLEET)));
  await using instance = startInstance(stage.bundle('wake'));
  const runs = [];
  for (const { mint } of fleet) runs.push(await instance.invoke({ mint }));

  const logSoFar = instance.log.length;
  const calls = await stage.during(() => instance.invoke({ mint: sleeper.mint }));
  const whenAwake = await stage.during(() => instance.invoke({ mint: awake.mint }));
  const most = (count) => Math.max(count(calls), count(whenAwake));
  const to = (service) => (all) => all.filter((call) => call.service === service).length;
  return {
    idle: {
      calls,
      log: instance.log.slice(logSoFar),
      cpuMs: mean(runs.slice(1), 'cpuMs'),
      residentMb: Math.max(...runs.map(({ residentMb }) => residentMb)),
    },
    mindBytes: storeWork(launch).bytesWritten / FLEET,
    counts: {
      idleModelCalls: most(to('openrouter')),
      idleRpcCalls: most(to('solana')),
      idleReads: most((all) => storeWork(all).itemsRead),
      idleWrites: most((all) => storeWork(all).itemsWritten + to('sqs')(all)),
    },
  };
}
