import type { Model } from './model.ts';
import { typicalDecisionNanoUsd } from './pricing.ts';
import { CATALOG } from './read.ts';

const LEAST_CONTEXT_TOKENS = 64_000;
const DEAREST_WORKER_NANO_USD = 2_000_000n;
const PAID_WORKERS = 4;

const canWork = (model: Model, today: string): boolean =>
  model.tools && model.contextTokens >= LEAST_CONTEXT_TOKENS && (model.expires ?? today) >= today;
const paidTwinOf = (free: Model): Model | undefined =>
  CATALOG.find(({ id }) => `${id}:free` === free.id);

/** Ranking the catalog takes milliseconds, and each request of an errand asks for it. */
function onceADay(rank: (today: string) => Model[]): (today: string) => readonly Model[] {
  let last: { today: string; models: Model[] } | undefined;
  return (today) => (last?.today === today ? last : (last = { today, models: rank(today) })).models;
}

/** Strongest first, going by what the same model costs when it is not free. */
export const freeWorkers = onceADay((today) => {
  const worth = (model: Model): bigint =>
    typicalDecisionNanoUsd((paidTwinOf(model) ?? model).prices);
  return CATALOG.filter(
    (model) =>
      model.id.endsWith(':free') &&
      typicalDecisionNanoUsd(model.prices) === 0n &&
      canWork(model, today),
  ).toSorted((a, b) => Number(worth(b) - worth(a)));
});

/** Cheapest first, with the paid forms of the free workers before any other. */
export const paidWorkers = onceADay((today) => {
  const twins = new Set(freeWorkers(today).map(paidTwinOf));
  const price = (model: Model): bigint => typicalDecisionNanoUsd(model.prices);
  return CATALOG.filter(
    (model) => !model.excluded && canWork(model, today) && price(model) <= DEAREST_WORKER_NANO_USD,
  )
    .toSorted((a, b) => Number(twins.has(b)) - Number(twins.has(a)) || Number(price(a) - price(b)))
    .slice(0, PAID_WORKERS);
});
