import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { CATALOG_FILE } from '../catalog-file.ts';
import { IS_BUILT, modulePath, ROOT } from '../paths.ts';

const MODULES = join(ROOT, 'node_modules');
const SOURCES = IS_BUILT
  ? ['**/*.js', '../package.json']
  : ['{catalog,functions,infra/stack}/**/*.ts', 'infra/*.ts', 'package*.json'];

/**
 * The folder that `cdk synth` would write. It is kept until a source file changes: in a clone's
 * node_modules, where all its platforms share it, or else in the caller's own data folder.
 */
export async function synthesize(dataFolder?: string): Promise<string> {
  const isShared = dataFolder === undefined || isWritable(MODULES);
  const cache = isShared ? join(MODULES, '.cache/tokenminds') : resolve(dataFolder, '.synthesized');
  const assembly = join(cache, sourceHash());
  if (existsSync(assembly)) return assembly;

  if (!isShared) rmSync(cache, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(join(cache, 'draft-'));
  try {
    const env = { PATH: process.env.PATH, CDK_OUTDIR: draft, AWS_EC2_METADATA_DISABLED: 'true' };
    await promisify(execFile)(process.execPath, [modulePath('infra/stack/app.ts')], { env });
    renameSync(draft, assembly);
  } catch (error) {
    // Another process may have finished the same work first.
    if (!existsSync(assembly)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return assembly;
}

function sourceHash(): string {
  const hash = createHash('sha256').update(readFileSync(CATALOG_FILE));
  for (const file of globSync(SOURCES, { cwd: ROOT }).toSorted())
    hash.update(file).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex').slice(0, 16);
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
