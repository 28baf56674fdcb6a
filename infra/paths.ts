import { join } from 'node:path';

/** A clone runs the TypeScript as it is. The package holds the same tree, compiled, under `dist/`. */
export const IS_BUILT = import.meta.filename.endsWith('.js');

/** The folder that holds `catalog/`, `examples/`, `functions/` and `infra/`. */
export const ROOT = join(import.meta.dirname, '..');

/** Where a module is, given its source's path from the root, for whatever loads it by path. */
export const modulePath = (source: string): string =>
  join(ROOT, IS_BUILT ? source.replace(/\.ts$/, '.js') : source);
