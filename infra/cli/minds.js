#!/usr/bin/env node
// Plain JavaScript in old syntax, so that an old Node can say why it will not do.
import { existsSync } from 'fs';
import module from 'module';

// A clone runs its source, whatever build lies beside it. The package holds only the build.
const source = new URL('main.ts', import.meta.url);
const isClone = existsSync(source);
const main = isClone ? source : new URL('../../dist/infra/cli/main.js', import.meta.url);

function refuse(line) {
  console.error(line);
  process.exit(1);
}

if (Number.parseInt(process.versions.node) < 24)
  refuse(
    `minds needs Node 24 or later, and this is ${process.version}. Upgrade, or run \`${isClone ? 'npm ci' : 'npm install node@24'}\` and then \`npx minds\`.`,
  );
if (!existsSync(main))
  refuse('tokenminds was not built. Install it again, and let npm run its `prepare` script.');
module.enableCompileCache();
void import(main.href);
