import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { IS_BUILT } from './paths.ts';

/** The name by which `catalog/read.ts` imports the snapshot, so that a keeper's own can take its place. */
export const SNAPSHOT_IMPORT = '#snapshot';

export const SHIPPED_CATALOG = createRequire(import.meta.url).resolve(SNAPSHOT_IMPORT);

/** Where `catalog build` writes. An installed package's folder is lost at the next `npm ci`. */
export const OWN_CATALOG = IS_BUILT ? resolve('minds-catalog.json') : SHIPPED_CATALOG;

/** The snapshot that commands read and that functions are bundled with. */
export const CATALOG_FILE = existsSync(OWN_CATALOG) ? OWN_CATALOG : SHIPPED_CATALOG;
