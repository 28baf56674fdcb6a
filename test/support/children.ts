import { bundleChild } from '../../infra/stack/bundle-children.ts';
import { scratchFolder } from './scratch.ts';

const folder = scratchFolder();
const built = new Set();

/** A folder with the real bundles of these children, each built once for a test file. */
export function childFolder(...children) {
  for (const child of children.length > 0 ? children : ['shell', 'page']) {
    if (!built.has(child)) bundleChild(child, folder);
    built.add(child);
  }
  return folder;
}
