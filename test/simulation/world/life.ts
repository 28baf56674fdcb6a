import { askSettle } from '../../../infra/cli/invoke.ts';
import { launchMind } from '../../../infra/cli/launch/launch.ts';
import { planLaunch } from '../../../infra/cli/launch/plan.ts';
import { withValue } from '../../../infra/cli/settings/change.ts';
import { SETTINGS } from '../../../infra/cli/settings/settings.ts';
import { plain } from '../check/history.ts';
import { unfinishedIn } from '../check/recovery.ts';
import { actor, after, DAY, HOUR, MINUTE, now, wait } from './clock.ts';
import { storedDoc } from './dynamodb.ts';
import { asKeeper, giveGift, windUp, writeNote } from './keeper.ts';
import { invoke } from './lambda.ts';
import { openMarket, person, SOL, trade } from './market.ts';
import { platform } from './platform.ts';
import { chain } from './rpc-node.ts';
import { beginSpell, evidence, options, plan, runAs, strikes } from './run.ts';
import { OUTSIDE } from './wire.ts';

const MODELS = [
  'anthropic/claude-haiku-4.5',
  'deepseek/deepseek-v3.2',
  'google/gemini-2.5-flash',
  'openai/gpt-5-mini',
];
const LASTING_FAULTS = [
  'RPC outage',
  'RPC node keeps little history',
  'stale price',
  'OpenRouter outage',
];
const PAYEES = ['ada', 'bob'].map((name) => ({ name, address: person(name) }));
const ACTIONS = ['buy_back', 'burn', 'reward_holders', 'pay', 'fund_thinking'];

async function launch(index, random) {
  const symbol = `MIND${index}X`;
  const isPoor = index % 6 === 1;
  const typed = {
    wakeEvery: random.pick(plan.wakeEvery),
    cooldown: random.pick(['1m', '1h']),
    pace: random.pick(['1d', '30d']),
    payWeek: '25%',
    ...options.settings,
  };
  const settings = Object.entries(SETTINGS).reduce(
    (all, [name, setting]) =>
      withValue(all, setting, setting.schema(platform.outputs.ceilings).parse(typed[name])),
    { thinking: {}, limits: { actions: ACTIONS, payees: PAYEES } },
  );
  // The poor have the dearest model, so that they fall asleep.
  const model = isPoor ? MODELS[0] : random.pick(MODELS);
  const file = {
    name: `${OUTSIDE} ${index}`,
    symbol,
    persona: `You are ${symbol}.`,
    model,
    settings,
  };
  const launchPlan = await planLaunch(platform, file);
  const { mint, wallet } = launchPlan.record;
  const mind = {
    symbol,
    mint,
    wallet,
    model,
    isPoor,
    notes: 0,
    wakeEveryMs: parseInt(typed.wakeEvery) * MINUTE,
  };
  evidence.minds.push(mind);
  await launchMind(platform, launchPlan);
  await openMarket(mind, random);
}

const wake = (mind) => invoke('wake', mind, { mint: mind.mint });

async function weatherStorm(mind) {
  const { random } = actor();
  const noteOdds = mind.isPoor ? random.pick([0.1, 1]) : 1;
  for (let dueAt = now(); dueAt + mind.wakeEveryMs < plan.calmAt; dueAt += mind.wakeEveryMs) {
    await wait(dueAt + random.below(mind.wakeEveryMs / 3) - now());
    after(random.below(MINUTE), () => trade(mind, random));
    if (random.chance(noteOdds)) await writeNote(mind);
    if (random.chance(0.003)) await giveGift(mind);
    if (strikes('message duplicated')) after(random.spread(1, MINUTE), () => wake(mind));
    if (!strikes('message lost')) void wake(mind);
  }
}

/** Faults that last, each of up to a third of the storm. */
async function castSpells() {
  const { random } = actor();
  const stormMs = plan.hours * HOUR;
  for (; now() < plan.calmAt; await wait(stormMs / 100)) {
    for (const fault of LASTING_FAULTS)
      if (strikes(fault)) beginSpell(fault, random.spread(stormMs / 100, stormMs / 3));
    if (strikes('model vanishes and returns'))
      beginSpell(`${random.pick(MODELS)} gone`, random.spread(stormMs / 100, stormMs / 3));
  }
}

/** With no fault, note or income, and fewer wakes than its schedule would give, until nothing is left to do. */
async function recover(mind) {
  const doc = (table, kind) => plain({ M: storedDoc(table, `${kind}#${mind.mint}`) });
  await wait(plan.calmAt + 2 * HOUR - now());
  do {
    await wake(mind);
    await wait(now() < plan.calmAt + 2 * DAY ? HOUR : 12 * HOUR);
    const state = {
      purse: doc('purse', 'purse'),
      books: doc('treasury', 'books'),
      terms: doc('registry', 'terms'),
    };
    if (unfinishedIn(state, plan.calmAt).length === 0) return;
  } while (now() < plan.calmAt + 33 * DAY);
}

/** Launches the minds, and has each live through the storm and the calm after it. */
export async function live() {
  await asKeeper(undefined, async (random) => {
    evidence.feePayer = await askSettle(platform, { ask: 'feePayer' });
    for (const address of [evidence.feePayer, evidence.keeperWallet, PAYEES[0].address])
      chain.deposit(address, BigInt(10 * SOL));
    for (let index = 0; index < plan.minds; index++) await launch(index, random);
  });
  void runAs({ name: 'weather' }, castSpells);
  // A wind-down takes three days to begin.
  if (plan.hours > 96) after(10 * HOUR, () => windUp(evidence.minds.at(-1)));
  await Promise.all(
    evidence.minds.map((mind) =>
      runAs({ name: 'scheduler', symbol: mind.symbol }, async () => {
        await weatherStorm(mind);
        await recover(mind);
      }),
    ),
  );
}
