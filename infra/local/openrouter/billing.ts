import { hash } from 'node:crypto';
import type { Model } from '../../../catalog/model.ts';
import { costNanoUsd, listedRates, priceUnits } from '../../../catalog/pricing.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { MINUTE_MS } from '../../../functions/core/time.ts';
import type { ChatRequest } from './stand-in.ts';

// The rules are those of OpenRouter's pages on prompt caching and service tiers.

const BYTES_A_TOKEN = 4;
const CACHE_LIFE_MS = 5 * MINUTE_MS;
const MOST_PROMPTS_KEPT = 10_000;
const CACHES_UNASKED = /^(openai|google|deepseek|x-ai|moonshotai|z-ai)\//;
const HAS_FLEX = /^(openai\/(gpt-5|o3$|o4-mini$)|google\/gemini)/;
const CACHES_LONG_PROMPTS_ONLY = /claude-(haiku|opus)-(4\.[5-9]|5)|gemini-(2\.5-pro|3)/;

/** When each prompt leaves the cache, oldest first. */
const cachedUntil = new Map<string, number>();

const tokensOf = (value: unknown): number =>
  Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_A_TOKEN);

export interface Bill {
  service_tier: 'flex' | 'default';
  usage: {
    prompt_tokens: number;
    completion_tokens: number;
    total_tokens: number;
    prompt_tokens_details: { cached_tokens: number; cache_write_tokens: number };
    cost: number;
  };
}

export function bill(model: Model, request: ChatRequest, output: unknown): Bill {
  const promptTokens = tokensOf([request.tools, request.messages]);
  const outputTokens = tokensOf(output);
  const isCached = usesCache(model, request, promptTokens);
  const readTokens = isCached ? readAndKeep(request) : 0;
  const newTokens = promptTokens - readTokens;

  const rates = listedRates(model.prices);
  // Google lists a price for storage, which its implicit cache does not charge.
  const isWritePaid = isCached && priceUnits(model.prices.cacheWrite) > rates.prompt;
  const prompt =
    BigInt(newTokens) * (isWritePaid ? priceUnits(model.prices.cacheWrite) : rates.prompt) +
    BigInt(readTokens) * priceUnits(model.prices.cacheRead);
  const cost = costNanoUsd({ ...rates, prompt }, 1n, BigInt(outputTokens));
  const isFlex = request.service_tier === 'flex' && HAS_FLEX.test(model.id);
  return {
    service_tier: isFlex ? 'flex' : 'default',
    usage: {
      prompt_tokens: promptTokens,
      completion_tokens: outputTokens,
      total_tokens: promptTokens + outputTokens,
      prompt_tokens_details: {
        cached_tokens: readTokens,
        cache_write_tokens: isWritePaid ? newTokens : 0,
      },
      cost: Number(formatUsd(isFlex ? cost / 2n : cost)),
    },
  };
}

function usesCache({ id, prices }: Model, request: ChatRequest, promptTokens: number): boolean {
  const isOn = id.startsWith('anthropic/')
    ? request.cache_control !== undefined
    : CACHES_UNASKED.test(id) && request.prompt_cache_options?.mode !== 'explicit';
  const leastTokens = CACHES_LONG_PROMPTS_ONLY.test(id) ? 4_096 : 1_024;
  return isOn && prices.cacheRead !== undefined && promptTokens >= leastTokens;
}

/** Keeps this prompt, and gives the size of the longest earlier one that it goes on from. */
function readAndKeep({ model, service_tier, tools, messages }: ChatRequest): number {
  const now = Date.now();
  const keyOf = (count: number): string =>
    hash('sha256', JSON.stringify([model, service_tier, tools, messages.slice(0, count)]));
  const known = messages.findLastIndex((_, count) => (cachedUntil.get(keyOf(count)) ?? 0) > now);

  cachedUntil.set(keyOf(messages.length), now + CACHE_LIFE_MS);
  if (cachedUntil.size > MOST_PROMPTS_KEPT) cachedUntil.delete(cachedUntil.keys().next().value!);
  return known > 0 ? tokensOf([tools, messages.slice(0, known)]) : 0;
}
