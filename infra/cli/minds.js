#!/usr/bin/env node
// Plain JavaScript in old syntax, so that an old Node can say why it will not do.
import { existsSync } from 'fs';
import module from 'module';

if (Number.parseInt(process.versions.node) < 24) {
  console.error(
    `minds needs Node 24 or later, and this is ${process.version}. Upgrade, or run \`${isClone() ? 'npm ci' : 'npm install node@24'}\` and then \`npx minds\`.`,
  );
  process.exit(1);
}
module.enableCompileCache();
void import(isClone() ? './main.ts' : '../../dist/infra/cli/main.js');

/** A clone runs its source, whatever build lies beside it. The package holds only the build. */
function isClone() {
  return existsSync(new URL('main.ts', import.meta.url));
}
