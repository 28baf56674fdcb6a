import { findModel } from '../../catalog/read.ts';
import { bill } from '../../infra/local/openrouter/billing.ts';
import { giveHistory } from './history.ts';
import { coldStart } from './instance.ts';
import { SIX_CALLS } from './scripts.ts';
import { sum } from './statistics.ts';

const MODELS = [
  'anthropic/claude-sonnet-4.6',
  'anthropic/claude-haiku-4.5',
  'openai/gpt-5-mini',
  'openai/gpt-5.6-terra',
  'google/gemini-2.5-flash',
];

/** The input cost of a six-call RESEARCH tick, as the stand-in bills its requests. */
export async function measureSavings(stage) {
  const savings = {};
  for (const id of MODELS) {
    const mind = await stage.launch({ sol: 10, model: id });
    await giveHistory(mind, 100);
    stage.model = SIX_CALLS;
    const event = await mind.callTick('research', 'explore');
    const calls = await stage.during(() => coldStart(stage.bundle('research'), event));
    const requests = calls.filter(({ service }) => service === 'openrouter');

    const model = findModel(id);
    const inputOnly = { ...model, prices: { ...model.prices, completion: '0' } };
    const usages = (change) =>
      requests.map(({ input }) => bill(inputOnly, { ...input, ...change }, '').usage);
    const cached = usages({ service_tier: undefined });
    const promptTokens = sum(cached, 'prompt_tokens');
    const listedUsd = promptTokens * model.prices.prompt;
    savings[id] = {
      calls: requests.length,
      promptTokens,
      listedUsd,
      byCache: 1 - sum(cached, 'cost') / listedUsd,
      withFlex: 1 - sum(usages({}), 'cost') / listedUsd,
    };
  }
  return savings;
}
