import { createRequire } from 'node:module';
import { join } from 'node:path';
import { giveHistory } from './history.ts';
import { coldStart } from './instance.ts';
import { PEERS } from './peer.ts';
import { storeWork } from './prices.ts';
import { ONE_CALL, SIX_CALLS } from './scripts.ts';

const SCRIPTS = { commit: ONE_CALL, research: SIX_CALLS };

/** One tick of the shipped bundle: its first request to the model, and the items that it read. */
async function tick(stage, mind, zone) {
  stage.model = SCRIPTS[zone];
  const event = await mind.callTick(zone);
  const calls = await stage.during(() => coldStart(stage.bundle(zone), event));
  const { input: request } = calls.find(({ service }) => service === 'openrouter');
  return { request, itemsRead: storeWork(calls).itemsRead };
}

async function ticksAtAge(stage, count) {
  const mind = await stage.launch({ sol: 10 });
  await giveHistory(mind, count);
  return {
    commit: await tick(stage, mind, 'commit'),
    research: await tick(stage, mind, 'research'),
  };
}

/** What a model is sent, and what a tick reads, for a young mind and for one ten times as old. */
export async function measureAge(stage) {
  const { countTokens } = createRequire(join(PEERS, 'package.json'))(
    'gpt-tokenizer/encoding/o200k_base',
  );
  const fixedTokens = ({ tools, messages: [system] }) =>
    countTokens(JSON.stringify(tools)) + countTokens(system.content.split('# Your persona')[0]);
  const [young, old] = [await ticksAtAge(stage, 1_000), await ticksAtAge(stage, 10_000)];
  return {
    commitFixedTokens: fixedTokens(old.commit.request),
    researchFixedTokens: fixedTokens(old.research.request),
    commitRequestTokens: countTokens(JSON.stringify(old.commit.request)),
    ageRatio: Math.max(
      ...Object.keys(old).map((zone) => old[zone].itemsRead / young[zone].itemsRead),
    ),
  };
}
