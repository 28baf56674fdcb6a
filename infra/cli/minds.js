#!/usr/bin/env node
// Plain JavaScript, so that an old Node can say why it will not do.
import module from 'node:module';

if (Number.parseInt(process.versions.node) < 24) {
  console.error(
    `minds needs Node 24, and this is ${process.version}. In a clone, \`npx minds\` uses the Node 24 that \`npm ci\` installs.`,
  );
  process.exit(1);
}
module.enableCompileCache();
await import('./main.ts');
