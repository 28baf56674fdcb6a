import { refuse } from '../refusal.ts';

export interface Dialect {
  isExtended: boolean;
  program: 'grep' | 'sed' | 'awk';
}

export const WORD = String.raw`[\p{L}\p{N}_]`;
const WORD_START = `(?<!${WORD})(?=${WORD})`;
const WORD_END = `(?<=${WORD})(?!${WORD})`;
const BOUNDARY = `(?:${WORD_START}|${WORD_END})`;
const SPACE = String.raw`\t-\r \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000`;

const GNU_ESCAPES: Record<string, string> = {
  w: WORD,
  W: `[^${WORD.slice(1)}`,
  s: `[${SPACE}]`,
  S: `[^${SPACE}]`,
  '<': WORD_START,
  '>': WORD_END,
  B: `(?:(?!${BOUNDARY}))`,
  '`': '^',
  "'": '$',
};
const CLASSES: Record<string, string> = {
  alpha: String.raw`\p{L}`,
  digit: '0-9',
  alnum: String.raw`\p{L}\p{Nd}`,
  upper: String.raw`\p{Lu}`,
  lower: String.raw`\p{Ll}`,
  space: SPACE,
  blank: String.raw` \t`,
  punct: String.raw`\p{P}\p{S}`,
  print: String.raw`\P{Cc}`,
  graph: String.raw`\p{L}\p{M}\p{N}\p{P}\p{S}`,
  cntrl: String.raw`\p{Cc}`,
  xdigit: '0-9A-Fa-f',
};
const TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?\{\d*,?\d*\\?\}|\\x[\da-fA-F]{2}|\\?./gsu;
/** Only in awk does a backslash inside brackets protect a `]`. */
const AWK_TOKEN = /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\{\d*,?\d*\}|\\x[\da-fA-F]{2}|\\?./gsu;
const CONTROL_ESCAPE = /^\\([fnrtv]|x[\da-fA-F]{2})$/;

export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A POSIX expression with GNU's extensions, as the source of a JavaScript one with flags `su`. */
export function translate(pattern: string, dialect: Dialect): string {
  const { isExtended, program } = dialect;
  const tokens = pattern.match(program === 'awk' ? AWK_TOKEN : TOKEN) ?? [];
  const operator = (character: string): string => (isExtended ? character : `\\${character}`);
  const groupStarts: number[] = [];
  let source = '';
  /** Where the piece that a quantifier would repeat begins. */
  let atomStart: number | undefined;
  let isRepeated = false;
  for (const [index, token] of tokens.entries()) {
    const quantifier = quantifierOf(token, isExtended);
    if (quantifier && atomStart !== undefined) {
      // `.*?` is a repeat of a repeat here, and never lazy.
      if (isRepeated) source = `${source.slice(0, atomStart)}(?:${source.slice(atomStart)})`;
      source += quantifier;
      isRepeated = true;
      continue;
    }
    if (quantifier && (isExtended || token !== '*'))
      refuse(`${token} has nothing to repeat in ${pattern}. Put it in brackets to match it.`);
    const isFirst = atomStart === undefined;
    const next = tokens[index + 1];
    const isLast = next === undefined || next === operator(')') || next === operator('|');
    isRepeated = false;
    atomStart = source.length;
    if (token === operator('(')) groupStarts.push(source.length);
    if (token === operator(')') && groupStarts.length > 0) {
      atomStart = groupStarts.pop();
      source += ')';
    } else if (
      token === operator('(') ||
      token === operator('|') ||
      (token === '^' && (isExtended || isFirst)) ||
      (token === '$' && (isExtended || isLast))
    ) {
      atomStart = undefined;
      source += token.at(-1);
    } else source += atom(token, dialect);
  }
  return source;
}

function quantifierOf(token: string, isExtended: boolean): string | undefined {
  if (token === '*') return token;
  const shape = isExtended ? /^([+?]|\{[\d,]+\})$/ : /^\\([+?]|\{[\d,]+\\\})$/;
  return shape.test(token) ? token.replaceAll('\\', '').replace('{,', '{0,') : undefined;
}

function atom(token: string, { isExtended, program }: Dialect): string {
  if (token === '.') return token;
  if (token === '[' || token === '\\' || (!isExtended && /^\\[{)]/.test(token)))
    refuse(`the pattern has an unmatched ${token}.`);
  if (token.startsWith('[')) return bracket(token, program);
  if (!token.startsWith('\\') || token.includes('{')) return literal(token.replaceAll('\\', ''));
  const escaped = token.slice(1);
  if (escaped === (program === 'awk' ? 'y' : 'b')) return BOUNDARY;
  if (program !== 'grep' && CONTROL_ESCAPE.test(token)) return token;
  if (program !== 'awk' && /[1-9]/.test(escaped) && escaped.length === 1) return `(?:${token})`;
  return GNU_ESCAPES[escaped] ?? (/\w/.test(escaped) ? refuseEscape(token) : literal(escaped));
}

function bracket(token: string, program: Dialect['program']): string {
  const isNegated = token[1] === '^';
  const body = token.slice(isNegated ? 2 : 1, -1);
  if (body === '' || /^:\w+:$|\[([.=]).*\1\]/.test(body))
    refuse(`${token} is not a valid set of characters. A class is written like [[:digit:]].`);
  const part = {
    grep: /\[:\w+:\]|./gsu,
    sed: /\[:\w+:\]|\\[nt]|./gsu,
    awk: /\[:\w+:\]|\\x[\da-fA-F]{2}|\\?./gsu,
  }[program];
  const members = body.replace(part, (member, offset: number) => {
    if (member.startsWith('[:'))
      return CLASSES[member.slice(2, -2)] ?? refuse(`${member} is not a class of characters.`);
    if (CONTROL_ESCAPE.test(member)) return member;
    if (/^\\\w/.test(member)) refuseEscape(member);
    if (member === '-' && offset > 0 && offset < body.length - 1) return member;
    return member.replace(/^\\(?=.)/s, '').replace(/[\\\][^-]/, '\\$&');
  });
  return `[${isNegated ? '^' : ''}${members}]`;
}

function refuseEscape(escape: string): never {
  refuse(`${escape} has no meaning in this pattern. For a digit write [0-9], or use grep -P.`);
}
