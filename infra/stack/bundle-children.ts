import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { modulePath, ROOT } from '../paths.ts';

export type Child = 'shell' | 'page';

const ENTRY_POINTS: Record<Child, string> = {
  shell: 'functions/errand/shell/child/main.ts',
  page: 'functions/core/web/convert/main.ts',
};

/** Writes `<child>.mjs`, the one file that the child's process may read. */
export function bundleChild(child: Child, outputDirectory: string): void {
  bundleScript(modulePath(ENTRY_POINTS[child]), join(outputDirectory, `${child}.mjs`));
}

export function bundleScript(entryPoint: string, outfile: string): void {
  buildSync({
    absWorkingDir: ROOT,
    entryPoints: [entryPoint],
    outfile,
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node24',
    format: 'esm',
    // Loaded only for archives and for drawing, which no child does.
    external: ['@mongodb-js/zstd', 'node-liblzma', '@napi-rs/canvas'],
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url),__dirname=import.meta.dirname;",
    },
    legalComments: 'none',
  });
}
