// Compiles the source into `dist/`, since Node strips no types under node_modules.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IDL_SDKS, idlFile, sdkFolder, type IdlName } from '../local/chain/pump/idl-files.ts';
import { ROOT } from '../paths.ts';

const DIST = join(ROOT, 'dist');
const IDLS = join(DIST, 'infra/local/chain/pump/idl');

rmSync(DIST, { recursive: true, force: true });
for (const project of ['tsconfig.build.json', 'tsconfig.declarations.json'])
  execFileSync('tsc', ['-p', join(ROOT, project)], { stdio: ['ignore', 2, 2] });
cpSync(join(ROOT, 'examples'), join(DIST, 'examples'), { recursive: true });

const credits = (Object.keys(IDL_SDKS) as IdlName[]).map((idl) => {
  cpSync(idlFile(idl), join(IDLS, `${idl}.json`));
  const { name, version, license } = JSON.parse(
    readFileSync(join(sdkFolder(idl), 'package.json'), 'utf8'),
  ) as Record<string, string>;
  if (license !== 'MIT') throw new Error(`${name} is no longer MIT. Check that its IDL may ship.`);
  return `${idl}.json is an unchanged copy from ${name} ${version}, by pump.fun.\n`;
});
writeFileSync(
  join(IDLS, 'NOTICE'),
  `${credits.join('')}Both packages declare the MIT licence, https://spdx.org/licenses/MIT.html, and carry no copyright notice.\n`,
);
