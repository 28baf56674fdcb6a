const MARK = '[redacted]';
const LEAST_SECRET_LENGTH = 8;
const LEAST_PATH_KEY_LENGTH = 16;
const START_LENGTH = 5;
/** A line break as it is, or as JSON writes it once or twice over. */
const WRAP = String.raw`(?:[\r\n]|\\{1,2}[rn]){0,2}`;
/** What `od` and `xxd` put between bytes. */
const HEX_GAP = `${WRAP}[ :]?`;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\w.+]+/g;

type Finder = (text: string) => RegExpExecArray[];

/** Removes each secret, plain or encoded, from a text. JSON stays JSON. */
export function redactor(secrets: readonly string[]): (text: string) => string {
  // No pattern repeats without bound, so the time is linear in the text.
  const finders = [...new Set(secrets)]
    .filter((secret) => secret.length >= LEAST_SECRET_LENGTH)
    .flatMap((secret) => [
      finder(secret, spelledOut, ''),
      finder(secret, hexBytes, HEX_GAP),
      ...[0, 1, 2].map((offset) => finder(secret, (text) => inBase64(text, offset), WRAP)),
    ]);
  const redactToken = (token: string): string => {
    const value = token.startsWith('"') ? (JSON.parse(token) as string) : token;
    const redacted = blankOut(value, finders);
    return redacted === value ? token : JSON.stringify(redacted);
  };
  return (text) => {
    const redacted = blankOut(text, finders);
    if (redacted === text || !isJson(text) || isJson(redacted)) return redacted;
    // A match took a number, or half of an escape. Value by value, neither can break the syntax.
    const byValue = text.replace(JSON_TOKEN, redactToken);
    return blankOut(byValue, finders) === byValue ? byValue : JSON.stringify(redacted);
  };
}

/** The parts of an RPC address that may be a key. */
export function secretsInUrl(url: string): string[] {
  const parsed = URL.parse(url);
  if (!parsed) return [];
  const parts = [
    parsed.username,
    parsed.password,
    ...parsed.search.split(/[?&]/).map((pair) => pair.slice(pair.indexOf('=') + 1)),
    ...parsed.pathname.split('/').filter((segment) => segment.length >= LEAST_PATH_KEY_LENGTH),
  ].map(percentDecoded);
  return [...new Set(parts)].filter((part) => part.length >= LEAST_SECRET_LENGTH);
}

/** A long token's pattern is slow to make, so that waits until a text holds its start. */
function finder(secret: string, spell: (text: string) => string[], gap: string): Finder {
  const opening = Array.from(secret).slice(0, START_LENGTH).join('');
  const start = new RegExp(spell(opening).slice(0, START_LENGTH).join(gap));
  let whole: RegExp | undefined;
  return (text) =>
    start.test(text)
      ? [...text.matchAll((whole ??= new RegExp(spell(secret).join(gap), 'g')))]
      : [];
}

/** Every match is found in the original, so one secret that overlaps another leaves nothing of it. */
function blankOut(text: string, finders: readonly Finder[]): string {
  const matches = finders.flatMap((find) => find(text));
  let result = '';
  let end = 0;
  for (const match of matches.sort((a, b) => a.index - b.index)) {
    if (match.index >= end) result += text.slice(end, match.index) + MARK;
    end = Math.max(end, match.index + match[0].length);
  }
  return result + text.slice(end);
}

/** Encoders differ in what they escape, so each character may be plain or escaped. */
function spelledOut(secret: string): string[] {
  return Array.from(secret, (character) => {
    const forms = new Set([character, JSON.stringify(character).slice(1, -1)]);
    if (character === '/') forms.add('\\/');
    if (character === ' ') forms.add('+');
    const percents = hexBytes(character).map((byte) => `%(?:25)?${byte}`);
    return `(?:${[percents.join(''), ...[...forms].reverse().map(escaped)].join('|')})`;
  });
}

/** At this offset in a longer text, the characters that the secret alone decides. */
function inBase64(secret: string, offset: number): string[] {
  const bytes = Buffer.from(secret);
  const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
  const end = Math.floor(((offset + bytes.length) * 4) / 3);
  return Array.from(encoded.slice(Math.ceil((offset * 4) / 3), end), (digit) =>
    digit === '+' ? '(?:[+-]|%2[bB])' : digit === '/' ? '(?:\\\\?/|_|%2[fF])' : digit,
  );
}

function hexBytes(text: string): string[] {
  return Array.from(Buffer.from(text), (byte) =>
    byte
      .toString(16)
      .padStart(2, '0')
      .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`),
  );
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
