import type { Version } from '../../files.ts';
import { loadVersion } from '../parent.ts';
import { refuse } from '../refusal.ts';
import { hunksOf, unified } from '../text/differences.ts';
import { formatTime } from '../tools/date.ts';
import { countOf, type Options } from '../tools/options.ts';
import type { Difference } from './history.ts';

const ISO_DATE = '%F %T %z';
const DATE_FORMATS = new Map([
  ['default', '%a %b %-d %T %Y %z'],
  ['iso', ISO_DATE],
  ['iso-strict', '%FT%T+00:00'],
  ['short', '%F'],
  ['unix', '%s'],
]);

export function describeVersion(version: Version, shortId: string, options: Options): string {
  const { id, at, author, message } = version;
  const dateFormat =
    DATE_FORMATS.get(options.last('date') ?? 'default') ??
    refuse(`--date is one of: ${[...DATE_FORMATS.keys()].join(' ')}.`);
  const date = formatTime(at, dateFormat);
  const chosen = options.has('oneline') ? '%h %s' : options.last('format');
  if (chosen === undefined)
    return `commit ${id}\nAuthor: ${author}\nDate:   ${date}\n\n${message.replace(/^/gm, '    ')}\n`;
  const template = chosen === 'oneline' ? '%H %s' : chosen.replace(/^t?format:/, '');
  if (template === '') return '';
  if (!template.includes('%')) refuse("write a format such as --format='%h %ad %an %s'.");
  const [subject = '', ...body] = message.split('\n\n');
  const fields: Record<string, string> = {
    H: id,
    h: shortId,
    s: subject.replaceAll('\n', ' '),
    b: body.join('\n\n'),
    B: message,
    n: '\n',
    '%': '%',
    an: author,
    ad: date,
    ai: formatTime(at, ISO_DATE),
    aI: formatTime(at, '%FT%T+00:00'),
    as: formatTime(at, '%F'),
    at: formatTime(at, '%s'),
  };
  return `${template.replace(
    /%([ac]?.)/g,
    (whole, name: string) =>
      fields[name.replace(/^c/, 'a')] ?? refuse(`${whole} is not available. Use %h %ad %an %s.`),
  )}\n`;
}

/** Names, counts or patches, as the options ask. Texts are loaded only for the last two. */
export function describeChanges(
  changes: Difference[],
  options: Options,
  isPatchDefault: boolean,
): string {
  if (options.has('s')) return '';
  if (options.has('name-only')) return changes.map(({ path }) => `${path}\n`).join('');
  if (options.has('name-status'))
    return changes
      .map(({ path, before, after }) => `${before ? (after ? 'M' : 'D') : 'A'}\t${path}\n`)
      .join('');
  const hasCounts = options.has('stat') || options.has('numstat');
  const hasPatch = options.has('p') || (isPatchDefault && !hasCounts);
  if (!hasCounts && !hasPatch) return '';
  const textOf = (version: Version | undefined): string => (version ? loadVersion(version) : '');
  const context = countOf(options.last('U') ?? '3');
  let [counts, patches] = ['', ''];
  for (const { path, before, after } of changes) {
    const hunks = hunksOf(textOf(before), textOf(after), context);
    if (hunks.length === 0 && before && after) continue;
    const lines = hunks.flatMap((hunk) => hunk.lines);
    const [added = 0, removed = 0] = ['+', '-'].map(
      (mark) => lines.filter((line) => line[0] === mark).length,
    );
    counts += options.has('numstat')
      ? `${added}\t${removed}\t${path}\n`
      : ` ${path} | ${added + removed} (+${added} -${removed})\n`;
    patches +=
      `diff --git a/${path} b/${path}\n--- ${before ? `a/${path}` : '/dev/null'}\n` +
      `+++ ${after ? `b/${path}` : '/dev/null'}\n${unified(hunks)}`;
  }
  return (hasCounts ? counts : '') + (hasPatch ? patches : '');
}
