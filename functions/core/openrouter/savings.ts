import type { Model } from '../../../catalog/model.ts';
import { priceUnits } from '../../../catalog/pricing.ts';

/** How a call may be made cheaper. With nothing set, the host does as it would. */
export interface Savings {
  /** Whether a later call will read this one's prompt from the cache. */
  willBeRead?: boolean;
  /** Keeps a run of calls at one host, where their cache is. */
  session?: string;
  flex?: boolean;
}

/**
 * OpenRouter's list of models does not say. Only OpenAI and Google have the tier, and a model of
 * theirs that lacks it is served and billed as usual.
 */
export const mayOfferFlex = ({ id }: Model): boolean => /^(openai\/|google\/gemini)/.test(id);

const chargesForWrites = ({ prices }: Model): boolean =>
  priceUnits(prices.cacheWrite) > priceUnits(prices.prompt);

/** Anthropic caches only when asked. OpenAI does unless told not to, and its later models charge for it. */
export function savingsFields(model: Model, { willBeRead, session, flex }: Savings): object {
  const isFrom = (author: string): boolean =>
    model.id.startsWith(`${author}/`) && chargesForWrites(model);
  return {
    cache_control: willBeRead && isFrom('anthropic') ? { type: 'ephemeral' } : undefined,
    prompt_cache_options:
      willBeRead === false && isFrom('openai') ? { mode: 'explicit' } : undefined,
    session_id: session,
    service_tier: flex ? 'flex' : undefined,
  };
}
