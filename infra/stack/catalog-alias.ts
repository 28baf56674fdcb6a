import { readFileSync } from 'node:fs';
import { snapshotSchema } from '../../catalog/model.ts';
import { CATALOG_FILE, SHIPPED_CATALOG, SNAPSHOT_IMPORT } from '../catalog-file.ts';

/** esbuild's `alias` for a keeper's own catalog. It is checked here, since no function checks it. */
export function catalogAlias(): Record<string, string> {
  if (CATALOG_FILE === SHIPPED_CATALOG) return {};
  try {
    snapshotSchema.parse(JSON.parse(readFileSync(CATALOG_FILE, 'utf8')));
  } catch {
    throw new Error(
      `${CATALOG_FILE} is not a catalog snapshot. Delete it, and run \`minds catalog build\`.`,
    );
  }
  return { [SNAPSHOT_IMPORT]: CATALOG_FILE };
}
