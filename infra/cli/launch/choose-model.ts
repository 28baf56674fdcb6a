import { EXCLUSIONS, type Model } from '../../../catalog/model.ts';
import { typicalDecisionNanoUsd } from '../../../catalog/pricing.ts';
import { CATALOG, findModel } from '../../../catalog/read.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { isoDate } from '../../../functions/core/time.ts';
import { nearest } from '../input/nearest.ts';

const isExpired = ({ expires }: Model, now: number): boolean =>
  expires !== undefined && expires < isoDate(now);

/** The model, if a mind may be locked to it for life. */
export function chooseModel(id: string, now: number): Model {
  const model = findModel(id);
  if (model && !model.excluded && !isExpired(model, now)) return model;
  const launchable = CATALOG.filter((other) => !other.excluded && !isExpired(other, now)).map(
    (other) => other.id,
  );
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
