import { refuse } from '../refusal.ts';
import { unescaped } from '../text/lines.ts';

const inCase = (text: string, mark: string): string =>
  /u/i.test(mark) ? text.toUpperCase() : /l/i.test(mark) ? text.toLowerCase() : text;

/** The right side of an `s` command, for one match. */
export function replacementFor(template: string, match: RegExpExecArray): string {
  let caseOfAll = '';
  let caseOfNext = '';
  return template.replace(/(?:\\x[\da-fA-F]{2})+|\\.|&|[^\\&]+/gs, (part) => {
    if (/^\\[ULEul]$/.test(part)) {
      if (/[ul]/.test(part)) caseOfNext = part;
      else caseOfAll = part;
      return '';
    }
    const text = inCase(textOf(part, match), caseOfAll);
    if (!caseOfNext || text === '') return text;
    const changed = text.replace(/^./su, (first) => inCase(first, caseOfNext));
    caseOfNext = '';
    return changed;
  });
}

function textOf(part: string, match: RegExpExecArray): string {
  if (part === '&') return match[0];
  if (!/^\\\d$/.test(part)) return unescaped(part, (other) => other);
  const group = Number(part[1]);
  if (group >= match.length)
    refuse(`there is no group for ${part}. Groups need sed -E, or \\( \\).`);
  return match[group] ?? '';
}
