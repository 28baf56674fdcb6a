import { isExpired, launchableModels } from '../../../catalog/launchable.ts';
import { CATALOG } from '../../../catalog/read.ts';
import type { ShownModel } from '../api/schemas.ts';
import type { Visit } from './reader.ts';

export function readCatalog({ query: { q = '' }, reader }: Visit): ShownModel[] {
  return launchableModels(CATALOG).filter(
    (model) => model.id.includes(q.toLowerCase()) && !isExpired(model, reader.now),
  );
}
