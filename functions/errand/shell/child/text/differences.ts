import { structuredPatch, type StructuredPatchHunk } from 'diff';

export function hunksOf(before: string, after: string, context: number): StructuredPatchHunk[] {
  return structuredPatch('', '', before, after, '', '', { context }).hunks;
}

export function unified(hunks: StructuredPatchHunk[]): string {
  const range = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${count === 0 ? start - 1 : start},${count}`;
  return hunks
    .map(({ oldStart, oldLines, newStart, newLines, lines }) => {
      const header = `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`;
      return `${header}\n${lines.join('\n')}\n`;
    })
    .join('');
}

/** The format of a plain `diff`, from hunks without context. */
export function normal(hunks: StructuredPatchHunk[]): string {
  const range = (start: number, count: number): string =>
    count > 1 ? `${start},${start + count - 1}` : `${start + count - 1}`;
  return hunks
    .map(({ oldStart, oldLines, newStart, newLines, lines }) => {
      const action = oldLines === 0 ? 'a' : newLines === 0 ? 'd' : 'c';
      const body = lines.map((line) => line.replace(/^-/, '< ').replace(/^\+/, '> '));
      if (action === 'c')
        body.splice(
          lines.findIndex((line) => line.startsWith('+')),
          0,
          '---',
        );
      return `${range(oldStart, oldLines)}${action}${range(newStart, newLines)}\n${body.join('\n')}\n`;
    })
    .join('');
}
