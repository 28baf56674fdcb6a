import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

test.for([
  ['functions/errand/shell/shell.ts', []],
  ['functions/core/web/fetch-page.ts', ['ipaddr.js', 'undici']],
  ['functions/core/redaction/redact.ts', []],
])("%s brings none of a child's libraries into a function", ([entryPoint, expected]) => {
  const { metafile } = buildSync({
    entryPoints: [entryPoint],
    bundle: true,
    platform: 'node',
    write: false,
    metafile: true,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? [],
  );
  expect(new Set(packages)).toEqual(new Set(expected));
});
