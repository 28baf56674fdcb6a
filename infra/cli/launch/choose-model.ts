import { isExpired, launchableModels } from '../../../catalog/launchable.ts';
import { EXCLUSIONS, type Model } from '../../../catalog/model.ts';
import { typicalDecisionNanoUsd } from '../../../catalog/pricing.ts';
import { CATALOG, findModel } from '../../../catalog/read.ts';
import type { Thinking } from '../../../functions/core/mind/terms.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { quoteCall } from '../../../functions/core/openrouter/request.ts';
import { partOf } from '../../../functions/core/purse/purse.ts';
import { nearest } from '../input/nearest.ts';

/** A tick's instructions, tools and briefing, without the persona. */
const USUAL_CONTEXT_BYTES = 8_000;

/** The model, if a mind may be locked to it for life. */
export function chooseModel(id: string, now: number): Model {
  const model = findModel(id);
  if (model && !model.excluded && !isExpired(model, now)) return model;
  const launchable = launchableModels(CATALOG)
    .filter((other) => !isExpired(other, now))
    .map((other) => other.id);
  const near = nearest(id, launchable, 3).join(', ');
  throw new Error(
    `A mind cannot be launched on ${id}: ${whyNot(model)}. Near names: ${near}. \`minds catalog list\` shows all.`,
  );
}

function whyNot(model: Model | undefined): string {
  if (!model) return 'the catalog has no such model';
  if (!model.excluded) return `it expired on ${model.expires}`;
  const price =
    model.excluded === 'too_dear'
      ? ` (it costs $${formatUsd(typicalDecisionNanoUsd(model.prices))})`
      : '';
  return `${EXCLUSIONS[model.excluded]}${price}`;
}

/** Refuses ceilings under which the mind could never make a call. */
export function assertCanThink(
  model: Model,
  persona: string,
  { tickNanoUsd, dayNanoUsd }: Thinking,
): void {
  const content = persona.padEnd(persona.length + USUAL_CONTEXT_BYTES);
  const { leastNanoUsd } = quoteCall(model, { tools: [], messages: [{ role: 'system', content }] });
  if (leastNanoUsd <= tickNanoUsd && leastNanoUsd <= partOf(dayNanoUsd, 'commit')) return;
  throw new Error(
    `One call to ${model.id} holds about $${formatUsd(leastNanoUsd)}. Make tickCeiling at least that, and dayCeiling three times it.`,
  );
}
