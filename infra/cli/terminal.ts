import { styleText } from 'node:util';

type Style = Parameters<typeof styleText>[0];

const UNSAFE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu;

/** Shows control and direction characters as escapes, so that no text can drive the terminal. */
export function forTerminal(text: string): string {
  return text.replace(
    UNSAFE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** For text from a model or a user, which must not pose as further lines of our output. */
export function oneLine(text: string): string {
  return forTerminal(text.replace(/[\t\r\n]+/g, ' '));
}

// oxlint-disable-next-line no-control-regex
const STYLE_CODE = /(\x1b\[\d+m)/g;
const ownCodes = new Set<string>();

export function styled(style: Style, text: string): string {
  for (const code of styleText(style, ' ').match(STYLE_CODE) ?? []) ownCodes.add(code);
  return styleText(style, text);
}

/** The last guard on all that is printed: only line breaks, and styles that we use ourselves, pass. */
export const onlyOurStyles = (text: string): string =>
  text
    .split(STYLE_CODE)
    .map((part) => (ownCodes.has(part) ? part : forTerminal(part)))
    .join('');

export function table(rows: readonly string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

export const shortTime = (time: string): string => `${time.slice(0, 16).replace('T', ' ')} UTC`;

/** Breaks at spaces to fit the terminal beside an indent. Piped output keeps its lines whole. */
export function wrap(text: string, indent: number): string[] {
  if (!process.stdout.columns) return [text];
  const width = Math.max(40, process.stdout.columns - indent);
  return text.match(new RegExp(String.raw`\S.{0,${width - 1}}(?=\s|$)|\S+`, 'gu')) ?? [];
}

/** Several lines of a model's text, each marked as such. */
export const quotedLines = (text: string, mark = '  > '): string =>
  forTerminal(text.trimEnd().replaceAll('\t', '    ')).replace(/^/gm, mark);
