import type { Listed } from './files.ts';
import { MOST_CHANGES_AT_ONCE, MOST_WORKSPACE_FILES, MOST_WRITTEN_FILE_BYTES } from './limits.ts';
import { whyNotWritable, WORKSPACE } from './paths.ts';
import type { Change, Mode } from './protocol.ts';

/** Why a command's changes may not be saved. The parent decides, taking nothing on the child's word. */
export function whyNotSaved(changes: Change[], mode: Mode, listing: Listed[]): string | undefined {
  if (changes.length === 0) return undefined;
  if (mode !== 'write') return 'the files are read-only.';
  if (changes.length > MOST_CHANGES_AT_ONCE)
    return `one command may change ${MOST_CHANGES_AT_ONCE} files at most.`;
  const paths = new Set(
    listing.map(({ path }) => path).filter((path) => path.startsWith(`${WORKSPACE}/`)),
  );
  const countBefore = paths.size;
  for (const { path, text } of changes) {
    const reason = whyNotWritable(path);
    if (reason) return reason;
    if (Buffer.byteLength(text ?? '') > MOST_WRITTEN_FILE_BYTES)
      return `${path} would be over the limit of ${MOST_WRITTEN_FILE_BYTES} bytes for a file.`;
    if (text === undefined) paths.delete(path);
    else paths.add(path);
  }
  if (paths.size > Math.max(MOST_WORKSPACE_FILES, countBefore))
    return `${WORKSPACE}/ holds ${MOST_WORKSPACE_FILES} files at most. Remove some first.`;
  return undefined;
}
