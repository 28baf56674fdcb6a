import type { Model, Snapshot } from './model.ts';
import snapshot from '#snapshot' with { type: 'json' };

/** A test holds the committed file to its schema, so no cold start has to. */
export const CATALOG: readonly Model[] = (snapshot as Snapshot).models;

export function findModel(id: string): Model | undefined {
  return CATALOG.find((model) => model.id === id);
}
