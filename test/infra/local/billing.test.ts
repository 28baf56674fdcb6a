import { expect, test } from 'vitest';
import { findModel } from '../../../catalog/read.ts';
import { bill } from '../../../infra/local/openrouter/billing.ts';

const MARKED = { cache_control: { type: 'ephemeral' } };
const EXPLICIT = { prompt_cache_options: { mode: 'explicit' } };

// What a first call costs, and a second that adds next to nothing, as multiples of the listed price.
test.for([
  ['anthropic/claude-sonnet-4.6', {}, 2_000, 1, 1],
  ['anthropic/claude-sonnet-4.6', MARKED, 2_000, 1.25, 0.1],
  ['anthropic/claude-haiku-4.5', MARKED, 2_000, 1, 1],
  ['anthropic/claude-haiku-4.5', MARKED, 5_000, 1.25, 0.1],
  ['anthropic/claude-haiku-4.5', { service_tier: 'flex' }, 2_000, 1, 1],
  ['openai/gpt-5-mini', {}, 1_000, 1, 1],
  ['openai/gpt-5-mini', {}, 2_000, 1, 0.1],
  ['openai/gpt-5-mini', { service_tier: 'flex' }, 2_000, 0.5, 0.05],
  ['openai/gpt-5.6-sol', {}, 2_000, 1.25, 0.1],
  ['openai/gpt-5.6-sol', EXPLICIT, 2_000, 1, 1],
  ['google/gemini-2.5-flash', {}, 2_000, 1, 0.1],
])('%s with %j and %i tokens', ([id, fields, tokens, ...expected]) => {
  const model = findModel(id);
  const opening = { role: 'user', content: 'word'.repeat(tokens) };
  const multiples = [[opening], [opening, { role: 'user', content: '' }]].map((messages) => {
    const { usage } = bill(model, { model: id, messages, ...fields }, '');
    return usage.cost / (usage.prompt_tokens * model.prices.prompt);
  });
  expect(multiples).toEqual(expected.map((multiple) => expect.closeTo(multiple, 1.6)));
});
