import type { Model, Prices } from './model.ts';

export interface CatalogChanges {
  added: string[];
  removed: string[];
  repriced: { id: string; from: Prices; to: Prices }[];
}

export function catalogChanges(before: readonly Model[], after: readonly Model[]): CatalogChanges {
  const earlier = new Map(before.map((model) => [model.id, model]));
  const kept = new Set(after.map(({ id }) => id));
  return {
    added: [...kept].filter((id) => !earlier.has(id)),
    removed: [...earlier.keys()].filter((id) => !kept.has(id)),
    repriced: after.flatMap((model) => {
      const old = earlier.get(model.id);
      return old && priceList(old) !== priceList(model)
        ? [{ id: model.id, from: old.prices, to: model.prices }]
        : [];
    }),
  };
}

function priceList({ prices, tiers = [] }: Model): string {
  return JSON.stringify(
    [prices, ...tiers].map((row) =>
      Object.entries(row)
        .filter(([, price]) => price !== undefined)
        .map((pair) => pair.join())
        .toSorted(),
    ),
  );
}
