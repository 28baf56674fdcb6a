import { readFileSync } from 'node:fs';
import { snapshotSchema } from '../../catalog/model.ts';
import { CATALOG } from '../../catalog/read.ts';
import { CATALOG_FILE, SHIPPED_CATALOG } from '../catalog-file.ts';

/**
 * The day of the deployed catalog's newest model. A snapshot has no date, so that equal lists give
 * equal files; OpenRouter adds models every week, and dates their slugs.
 */
export function catalogDate(): string | undefined {
  const models =
    CATALOG_FILE === SHIPPED_CATALOG
      ? CATALOG
      : snapshotSchema.parse(JSON.parse(readFileSync(CATALOG_FILE, 'utf8'))).models;
  return models
    .flatMap(({ slug }) => /-(20\d\d)([01]\d)([0-3]\d)$/.exec(slug)?.slice(1).join('-') ?? [])
    .toSorted()
    .at(-1);
}
