import { refuse } from '../refusal.ts';
import { Pattern } from '../text/pattern.ts';
import { literal, translate, WORD } from '../text/posix-regex.ts';
import type { Options } from './options.ts';

export function grepPattern(patterns: string[], options: Options): Pattern {
  if (patterns.length > 1 && !options.has('F') && patterns.some((text) => /\\[1-9]/.test(text)))
    refuse('a back-reference works only with a single pattern.');
  const isPerl = options.has('P');
  const sources = patterns.map((text) => {
    if (options.has('F')) return literal(text);
    return isPerl ? perl(text) : translate(text, { isExtended: options.has('E'), program: 'grep' });
  });
  const any = sources.length > 0 ? sources.join('|') : '[]';
  const whole = options.has('w') ? `(?<!${WORD})(?:${any})(?!${WORD})` : any;
  const ignoresCase = options.has('i') || (isPerl && patterns[0]?.startsWith('(?i)'));
  return new Pattern(
    options.has('x') ? `^(?:${any})$` : whole,
    `${ignoresCase ? 'i' : ''}${isPerl ? 'd' : ''}`,
    isPerl ? 'first' : 'longest',
  );
}

/** JavaScript's strict syntax is a subset of Perl's, so what it lacks is an error. */
function perl(pattern: string): string {
  return pattern.replace(/^\(\?i\)/, '').replace(/\\(.)/gsu, (escape, character: string) => {
    if (character === 'K') return '(?<kept>)';
    return /\w/.test(character) ? escape : `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
}

/** What `-o` prints: the match, from its `\K` on. */
export function shownPart(match: RegExpExecArray): string {
  return match[0].slice((match.indices?.groups?.kept?.[0] ?? match.index) - match.index);
}
