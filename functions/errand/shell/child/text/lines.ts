/** The lines of a text, without their ends. The last one need not have an end. */
export function linesOf(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export const linesWithEnds = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const SURROGATE = /[\ud800-\udfff]/;

/** Indexed by character, as in a UTF-8 locale, where an emoji counts once. */
export const charactersOf = (text: string): string | string[] =>
  SURROGATE.test(text) ? Array.from(text) : text;

export function sliceCharacters(text: string, start: number, end?: number): string {
  const part = charactersOf(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

export const compare = <Value>(a: Value, b: Value): number => (a < b ? -1 : a > b ? 1 : 0);

const ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** C's backslash escapes. `other` says what becomes of any other escaped character. */
export function unescaped(text: string, other: (character: string) => string): string {
  return text.replace(
    /(?:\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}))+|\\(.)/gs,
    (run, character?: string) => {
      if (character) return character === '\\' ? '\\' : (ESCAPES[character] ?? other(character));
      const codes = run.split('\\').slice(1);
      return Buffer.from(
        codes.map((code) => Number(code[0] === 'x' ? `0${code}` : `0o${code}`)),
      ).toString();
    },
  );
}
