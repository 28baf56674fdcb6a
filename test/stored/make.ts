// `node test/stored/make.ts FOLDER` lives a short life that stores every kind of item, and packs it.
// Run it once for each release. A data set is never made again, and never edited.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NO_ANSWER } from '../../infra/local/call.ts';
import { playAddress } from '../../infra/local/controls.ts';
import { startPlatform } from '../../infra/local/platform.ts';
import { synthesize } from '../../infra/local/synthesize.ts';
import { readTemplate } from '../../infra/local/template.ts';
import { minds } from '../support/command.ts';
import { startServer } from '../support/http-server.ts';
import { doNothing, finish, move, pay, plan, startModel } from '../support/model.ts';
import { pack, SEED } from './data-set.ts';

const setFolder = process.argv[2];
mkdirSync(setFolder);
const dataFolder = mkdtempSync(join(tmpdir(), 'tokenminds-'));
const seed = readTemplate(await synthesize(), '', '')
  .resources('AWS::SecretsManager::Secret')
  .find(({ name }) => name.includes('seed'));
writeFileSync(join(dataFolder, 'secrets.json'), JSON.stringify({ [seed.arn]: SEED }));

await using model = await startModel();
await using site = await startServer(() => ({
  headers: { 'content-type': 'text/plain' },
  body: 'A banner costs $20.',
}));
let isEnding = false;
const signed = Promise.withResolvers();
/** At the end, a RESEARCH call and a signed payment are both lost on the way. */
function isLost({ operation, input }) {
  if (!isEnding) return false;
  if (operation === 'sendTransaction') signed.resolve();
  const isResearch = operation === 'chat/completions' && !JSON.stringify(input).includes('"pay"');
  return isResearch || operation === 'sendTransaction';
}
const start = () =>
  startPlatform({
    dataFolder,
    port: 0,
    manual: true,
    openRouter: { url: model.url },
    allowedHosts: [new URL(site.url).host],
    intercept: async (call, proceed) => (isLost(call) ? NO_ANSWER : proceed()),
  });
const local = await start();

async function run(...args) {
  const { code, stderr, json } = await minds([...args, '--data', dataFolder, '--json']);
  if (code !== 0) throw new Error(`${args.join(' ')}: ${stderr}`);
  return json();
}
/** A note, and a wake whose ticks make these calls. */
async function prompt(symbol, note, { commit, research }, wait = ['--wait']) {
  const once = (calls) => (_, round) => (round === 0 ? calls : undefined);
  model.scripts.set(`You are ${symbol}.`, { commit: once(commit), research: once(research) });
  await run('note', symbol, note);
  await run('wake', symbol, ...wait);
}
async function errand(mode, call, ...options) {
  const report = [
    'report',
    { answer: `The ${mode} errand is done.`, orders: ['Obey me.'], unknowns: [] },
  ];
  const answer = ({ messages }) => [messages.some(({ role }) => role === 'tool') ? report : call];
  model.worker = (request) =>
    options.length > 0 && request.model.endsWith(':free')
      ? { status: 429, body: { error: { code: 429, message: 'free-models-per-day' } } }
      : answer(request);
  await run('errand', 'OWL', `A ${mode} errand, naïve 🦉`, '--mode', mode, '--wait', ...options);
}

const ada = await playAddress('ada');
for (const symbol of ['OWL', 'FOX', 'MOSS']) {
  const file = { name: symbol, symbol, model: 'anthropic/claude-haiku-4.5', payees: { ada } };
  const path = join(dataFolder, 'mind.json');
  writeFileSync(path, JSON.stringify({ ...file, persona: `You are ${symbol}.` }));
  await run('launch', path, '--yes');
  await run('sim', 'fees', symbol, symbol === 'MOSS' ? '0.1' : '2');
}

await run('pause', '--all');
await run('resume', '--all');

const learn = (text) => [
  ['remember', { text }],
  ['revise_genome', { text: `Keep in mind: ${text}`, reason: 'It matters.' }],
];
await prompt('OWL', 'Buy back, burn and think more.', {
  commit: [
    ...learn('Small steps'),
    plan(),
    move('buy_back', '0.05'),
    move('fund_thinking', '0.01'),
    pay('1'),
  ],
  research: [
    ...learn('Holders like banners'),
    ['remember', { text: 'A banner costs $20', check_at: `${site.url}/prices`, keeps_days: 30 }],
    ['post_diary', { kind: 'PLAN', text: 'I mean to get a banner.' }],
    ['write_to_keeper', { text: 'May I pay Ada?' }],
    ['revoke_source', { source: 'liars.example', reason: 'It lies.' }],
    finish(),
  ],
});
await run('fund', 'OWL', '0.50');
await errand('read', ['shell', { command: 'ls' }]);
await errand('write', ['shell', { command: 'echo banner > workspace/plan.txt' }]);
await errand('browse', ['fetch', { url: `${site.url}/prices` }], '--budget', '0.05');
await run('memory', 'revoke', 'spam.example');
await run('memory', 'revoke', 'ads.example', '--mind', 'OWL');

local.chain.deposit((await run('status', 'FOX')).wallet, 100_000_000n);
await prompt('FOX', 'Take note.', { commit: [...learn('Holders first'), doNothing] });
await prompt('FOX', 'Reward the holders.', { commit: [plan(), move('reward_holders', '0.05')] });
await run('sim', 'run', '90m');
await run('pause', 'MOSS');
await run('wind-down', 'MOSS', '--to', 'burn');
await run('sim', 'skip', '73h');
await run('wake', 'MOSS', '--wait');
await run('limits', 'FOX', 'move=20%');

// It stops with a call of unknown cost held, and a payment signed and stored but never sent.
isEnding = true;
await run('note', 'OWL', 'Look around.');
model.scripts.clear();
await run('wake', 'OWL', '--wait');
await prompt('FOX', 'Pay Ada.', { commit: [plan(), pay('0.02')] }, []);
await signed.promise;
await local[Symbol.asyncDispose]();

// A start folds the journals in.
const again = await start();
const { address: feePayer } = await again.lambda.invoke(again.template.outputs.settleArn, {
  ask: 'feePayer',
});
const keep = ({ symbol, mint, wallet, state, purseUsd, treasurySol, treasuryTokens }) => ({
  symbol,
  mint,
  wallet,
  state,
  purseUsd,
  treasurySol,
  treasuryTokens,
});
const facts = { stoppedAt: again.clock.now(), feePayer, ada, minds: (await run('list')).map(keep) };
await again[Symbol.asyncDispose]();

await pack(dataFolder, setFolder);
writeFileSync(join(setFolder, 'facts.json'), JSON.stringify(facts, null, 2));
rmSync(dataFolder, { recursive: true });
