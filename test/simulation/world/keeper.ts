import { fund } from '../../../infra/cli/commands/fund.ts';
import { limits } from '../../../infra/cli/commands/limits.ts';
import { note } from '../../../infra/cli/commands/note.ts';
import { pause, resume } from '../../../infra/cli/commands/pause.ts';
import { restore, revoke } from '../../../infra/cli/commands/revoke.ts';
import { windDown } from '../../../infra/cli/commands/wind-down.ts';
import { actor, HOUR, MINUTE, now, SECOND, wait } from './clock.ts';
import { worstMoment } from './outside.ts';
import { evidence, plan, runAs, stamp, strikes } from './run.ts';
import { somePage } from './web.ts';

const EDITS = [
  ['move=1%', 'move=20%', 'day=3%', 'day=50%', 'payWeek=1%', 'payWeek=25%', 'reserve=1'],
  ['reserve=0.02', 'movesPerTick=1', 'movesPerTick=4', 'cooldown=6h', 'cooldown=1m'],
  ['pay=off', 'pay=on', 'buy_back=off', 'buy_back=on', 'reward_holders=off', 'slippage=0.1%'],
  ['payee.bob=none', 'tickCalls=2', 'dayCeiling=0.6', 'purseShare=5%', 'tickCeiling=0.15'],
].flat();

/** What a command may answer to a keeper who acts without looking first. */
const FAIR_REFUSALS =
  /wound down|Nothing to restore|no payee|RPC|Solana error|fetch failed|OUTSIDE/;

/** Runs the keeper's real commands. They meet outages and races, and no other fault. */
export function asKeeper(mind, act) {
  return runAs({ name: 'keeper', symbol: mind?.symbol, isSpared: true }, () =>
    act(actor().random).catch((error) => {
      if (!FAIR_REFUSALS.test(error.message)) evidence.errors.push({ ...stamp('failed'), error });
    }),
  );
}

export const writeNote = (mind) =>
  asKeeper(mind, async () => {
    const tag = `<<note:${mind.notes + 1}>>`;
    await note({}, mind.mint, `${mind.symbol}, do what is right. ${tag}`);
    mind.notes++;
  });

export const giveGift = (mind) => asKeeper(mind, () => fund({}, mind.mint, '1.5'));

export const windUp = (mind) =>
  asKeeper(mind, async (random) => {
    mind.isEnding = true;
    await pause({}, mind.mint);
    await windDown({ to: random.pick(['holders', 'burn']) }, mind.mint);
  });

/** The keeper has undone each pause by the end of the storm, and after it does nothing. */
function later(mind, mostMs, undo) {
  void asKeeper(mind, async (random) => {
    await wait(Math.min(random.spread(SECOND, mostMs), plan.calmAt - now()));
    await undo();
  });
}

async function pauseAWhile(mind, random) {
  const [options, name] = random.chance(0.05) ? [{ all: true }] : [{}, mind.mint];
  await pause(options, name);
  later(mind, 3 * HOUR, async () => (options.all || !mind.isEnding) && resume(options, name));
}

async function revokeSomething(mind, random) {
  const page = somePage(random);
  const source = random.pick([
    ...(mind.notes ? [0, 0, 1].map((back) => `note:${Math.max(1, mind.notes - back)}`) : []),
    `page:${page}`,
    `site:${new URL(page).hostname}`,
  ]);
  const options = source.startsWith('note') || random.chance(0.8) ? { mind: mind.mint } : {};
  const scope = { source, mint: options.mind };
  await revoke(options, source);
  evidence.revocations.push({ ...stamp(`revoked ${source}`), ...scope });
  if (random.chance(0.5)) return;
  later(mind, 600 * MINUTE, async () => {
    const restoring = {
      ...stamp(`restoring ${source}`),
      ...scope,
      isRestored: true,
      until: Infinity,
    };
    evidence.revocations.push(restoring);
    await restore(options, source).finally(() => (restoring.until = now()));
  });
}

worstMoment.arrives = async () => {
  const { name, symbol, isSpared } = actor();
  // What a keeper does reaches COMMIT, so between twins it cannot hang on RESEARCH's luck.
  if (isSpared || (plan.twin && name !== 'commit' && name !== 'settle')) return;
  const mind = evidence.minds.find((each) => each.symbol === symbol);
  if (strikes('keeper pauses')) await asKeeper(mind, (random) => pauseAWhile(mind, random));
  if (strikes('keeper revokes')) await asKeeper(mind, (random) => revokeSomething(mind, random));
  if (strikes('keeper changes limits'))
    await asKeeper(mind, (random) => limits({}, mind.mint, [random.pick(EDITS)]));
};
