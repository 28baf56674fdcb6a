import { launchableModels } from '../../../catalog/launchable.ts';
import { CATALOG } from '../../../catalog/read.ts';
import { isoDate } from '../../core/time.ts';
import type { ShownModel } from '../api/schemas.ts';
import type { Visit } from './reader.ts';

export function readCatalog({ query: { q = '' }, reader }: Visit): ShownModel[] {
  const today = isoDate(reader.now);
  return launchableModels(CATALOG).filter(
    ({ id, expires = today }) => id.includes(q.toLowerCase()) && expires >= today,
  );
}
