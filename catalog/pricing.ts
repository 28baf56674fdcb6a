import { divideUp, formatDecimal, parseDecimal } from './decimal.ts';
import { PRICE_SCALE, type Model, type Prices } from './model.ts';

const TYPICAL_PROMPT_TOKENS = 6_000n;
const TYPICAL_OUTPUT_TOKENS = 800n;
const UNITS_PER_NANO_USD = 10n ** BigInt(PRICE_SCALE - 9);

/** Prices in units of 10^-30 dollars. */
export interface Rates {
  prompt: bigint;
  completion: bigint;
  request: bigint;
}

export function priceUnits(price = '0'): bigint {
  const units = parseDecimal(price, PRICE_SCALE);
  if (units === undefined) throw new Error(`The catalog holds an unreadable price: ${price}`);
  return units;
}

export function costNanoUsd(rates: Rates, promptTokens: bigint, outputTokens: bigint): bigint {
  const units = rates.prompt * promptTokens + rates.completion * outputTokens + rates.request;
  return divideUp(units, UNITS_PER_NANO_USD);
}

export function listedRates({ prompt, completion, request }: Prices): Rates {
  return {
    prompt: priceUnits(prompt),
    completion: priceUnits(completion),
    request: priceUnits(request),
  };
}

export function typicalDecisionNanoUsd(prices: Prices): bigint {
  return costNanoUsd(listedRates(prices), TYPICAL_PROMPT_TOKENS, TYPICAL_OUTPUT_TOKENS);
}

/**
 * The most that a host may charge for a prompt of this size: the dearest price that can apply,
 * and half again, since one listed price stands for many hosts.
 */
export function ceilingRates(model: Model, promptTokens: number): Rates & { cacheWrite: bigint } {
  const tiers = model.tiers?.filter((tier) => tier.fromPromptTokens <= promptTokens) ?? [];
  const dearest = (...kinds: (keyof Prices)[]): bigint =>
    [model.prices, ...tiers]
      .flatMap((prices) => kinds.map((kind) => priceUnits(prices[kind])))
      .reduce((most, price) => (price > most ? price : most));
  const withHeadroom = (price: bigint): bigint => (price * 3n) / 2n;
  return {
    prompt: withHeadroom(dearest('prompt')),
    cacheWrite: withHeadroom(dearest('prompt', 'cacheWrite')),
    completion: withHeadroom(dearest('completion', 'reasoning')),
    request: withHeadroom(dearest('request')),
  };
}

export function usdPerMillion(rate: bigint): string {
  return formatDecimal(rate, PRICE_SCALE - 6);
}
