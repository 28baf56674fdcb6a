import { registerHooks } from 'node:module';
import { pathToFileURL } from 'node:url';
import { CATALOG_FILE, SHIPPED_CATALOG, SNAPSHOT_IMPORT } from '../catalog-file.ts';

/** Gives this process the catalog that the functions are bundled with. */
export function useOwnCatalog(): void {
  if (CATALOG_FILE === SHIPPED_CATALOG) return;
  registerHooks({
    resolve: (specifier, context, next) =>
      next(specifier === SNAPSHOT_IMPORT ? pathToFileURL(CATALOG_FILE).href : specifier, context),
  });
}
