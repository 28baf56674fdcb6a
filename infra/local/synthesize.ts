import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const ROOT = join(import.meta.dirname, '../..');
const CACHE = join(ROOT, 'node_modules/.cache/tokenminds');
const SOURCES = ['{catalog,functions,infra/stack}/**/*.{ts,json}', 'package*.json'];

/** The folder that `cdk synth` would write. It is kept until a source file changes. */
export async function synthesize(): Promise<string> {
  const hash = createHash('sha256');
  for (const file of globSync(SOURCES, { cwd: ROOT }).toSorted())
    hash.update(file).update(readFileSync(join(ROOT, file)));
  const assembly = join(CACHE, hash.digest('hex').slice(0, 16));
  if (existsSync(assembly)) return assembly;

  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'draft-'));
  try {
    const env = { PATH: process.env.PATH, CDK_OUTDIR: draft, AWS_EC2_METADATA_DISABLED: 'true' };
    await promisify(execFile)(process.execPath, [join(ROOT, 'infra/stack/app.ts')], { env });
    renameSync(draft, assembly);
  } catch (error) {
    // Another process may have finished the same work first.
    if (!existsSync(assembly)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return assembly;
}
