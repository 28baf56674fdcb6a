import * as z from 'zod';
import { formatDecimal } from './decimal.ts';
import { PRICE_SCALE, priceSchema } from './model.ts';
import type { Exclusion, Model, Prices, Snapshot } from './model.ts';
import { priceUnits, typicalDecisionNanoUsd } from './pricing.ts';

const DEAREST_DECISION_NANO_USD = 50_000_000n;
const LEAST_CONTEXT_TOKENS = 16_000;

const price = priceSchema.transform((text) => formatDecimal(priceUnits(text), PRICE_SCALE));
const listedPrices = z.object({
  prompt: price,
  completion: price,
  internal_reasoning: price.optional(),
  input_cache_read: price.optional(),
  input_cache_write: price.optional(),
  request: price.optional(),
});
const listedTier = listedPrices.partial().extend({ min_prompt_tokens: z.int().default(0) });

const listedModel = z.object({
  id: z.string().regex(/^[!-~]{1,200}$/),
  canonical_slug: z.string().nullish(),
  alias_target: z.unknown().optional(),
  context_length: z.int().nullish(),
  architecture: z.object({ tokenizer: z.string().nullish() }).nullish(),
  pricing: listedPrices.extend({ overrides: z.array(listedTier).nullish() }),
  top_provider: z.object({ max_completion_tokens: z.int().nullish() }).nullish(),
  supported_parameters: z.array(z.string()).nullish(),
  reasoning: z
    .object({
      mandatory: z.boolean().nullish(),
      default_enabled: z.boolean().nullish(),
      supported_efforts: z.array(z.string()).nullish(),
    })
    .nullish(),
  expiration_date: z.iso.date().nullish(),
});
type ListedModel = z.infer<typeof listedModel>;

/** The reply of OpenRouter's `GET /models`. */
export const modelListSchema = z.object({
  data: z
    .array(listedModel)
    .min(1, 'lists no model')
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'lists an id twice'),
});

export function buildSnapshot(list: z.infer<typeof modelListSchema>): Snapshot {
  return { format: 1, models: list.data.map(toModel).toSorted((a, b) => (a.id < b.id ? -1 : 1)) };
}

/** One model a line, so that a diff of the file reads as a list of changes. */
export function snapshotText({ format, models }: Snapshot): string {
  const lines = models.map((model) => JSON.stringify(model));
  return `{"format":${format},"models":[\n${lines.join(',\n')}\n]}\n`;
}

function toModel(listed: ListedModel): Model {
  const { pricing, reasoning } = listed;
  const lists = (name: string): boolean => listed.supported_parameters?.includes(name) ?? false;
  const reasonsUnasked = reasoning?.mandatory || reasoning?.default_enabled;
  const lowEffort =
    reasonsUnasked && lists('reasoning') && reasoning.supported_efforts?.includes('low');
  const model: Model = {
    id: listed.id,
    slug: listed.canonical_slug ?? listed.id,
    contextTokens: listed.context_length ?? 0,
    maxOutputTokens: listed.top_provider?.max_completion_tokens || undefined,
    outputParameter: (['max_tokens', 'max_completion_tokens'] as const).find(lists),
    tools: lists('tools'),
    lowEffort: lowEffort || undefined,
    prices: toPrices(pricing),
    tiers: pricing.overrides?.map((tier) => ({
      fromPromptTokens: tier.min_prompt_tokens,
      ...toPrices({ ...pricing, ...tier }),
    })),
    expires: listed.expiration_date ?? undefined,
  };
  return { ...model, excluded: exclusionOf(listed, model) };
}

function toPrices(listed: z.infer<typeof listedPrices>): Prices {
  return {
    prompt: listed.prompt,
    completion: listed.completion,
    reasoning: listed.internal_reasoning,
    cacheRead: listed.input_cache_read,
    cacheWrite: listed.input_cache_write,
    request: listed.request,
  };
}

function exclusionOf(listed: ListedModel, model: Model): Exclusion | undefined {
  const { id, prices } = model;
  const decisionNanoUsd = typicalDecisionNanoUsd(prices);
  const hasNoPrice = priceUnits(prices.prompt) < 0n || priceUnits(prices.completion) < 0n;
  if (id.startsWith('~') || id.endsWith('-latest') || listed.alias_target) return 'alias';
  if (id.startsWith('stealth/')) return 'stealth';
  if (id.startsWith('openrouter/') || listed.architecture?.tokenizer === 'Router') return 'router';
  if (hasNoPrice) return 'router';
  if (id.endsWith(':free') || decisionNanoUsd === 0n) return 'free';
  if (id.includes(':')) return 'variant';
  if (!model.tools) return 'no_tools';
  if (model.contextTokens < LEAST_CONTEXT_TOKENS) return 'small_context';
  return decisionNanoUsd > DEAREST_DECISION_NANO_USD ? 'too_dear' : undefined;
}
