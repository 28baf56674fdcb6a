import { formatDecimal } from './decimal.ts';
import type { Model } from './model.ts';
import { priceUnits, typicalDecisionNanoUsd, usdPerMillion } from './pricing.ts';

export interface LaunchableModel extends Pick<Model, 'id' | 'contextTokens' | 'expires'> {
  decisionUsd: string;
  promptUsdPerMillion: string;
  completionUsdPerMillion: string;
}

/** Cheapest first. */
export function launchableModels(models: readonly Model[]): LaunchableModel[] {
  return models
    .filter(({ excluded }) => !excluded)
    .map((model) => ({ model, nanoUsd: typicalDecisionNanoUsd(model.prices) }))
    .toSorted((a, b) => Number(a.nanoUsd - b.nanoUsd))
    .map(({ model: { id, prices, contextTokens, expires }, nanoUsd }) => ({
      id,
      decisionUsd: formatDecimal(nanoUsd, 9, 2),
      promptUsdPerMillion: usdPerMillion(priceUnits(prices.prompt)),
      completionUsdPerMillion: usdPerMillion(priceUnits(prices.completion)),
      contextTokens,
      expires,
    }));
}

export const isExpired = ({ expires }: Pick<Model, 'expires'>, now: number): boolean =>
  expires !== undefined && expires < new Date(now).toISOString().slice(0, 10);
