import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const root = mkdtempSync(join(tmpdir(), 'tokenminds-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export const scratchFolder = () => mkdtempSync(join(root, 'test-'));

export function scratchFile(content, name = 'mind.yaml') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
