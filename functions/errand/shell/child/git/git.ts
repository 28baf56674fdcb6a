import type { Version } from '../../files.ts';
import { loadVersion, loadVersions } from '../parent.ts';
import { refuse } from '../refusal.ts';
import { Pattern } from '../text/pattern.ts';
import { literal, translate } from '../text/posix-regex.ts';
import { parseTime } from '../tools/date.ts';
import type { Io } from '../tools/io.ts';
import { countOf, parseOptions, spellOutCount, type Options } from '../tools/options.ts';
import { describeChanges, describeVersion } from './describe.ts';
import { History } from './history.ts';

const DIFF_OPTIONS = 'p|u|patch s|no-patch U|unified= stat numstat name-only name-status no-color';
const SHOW_OPTIONS = `${DIFF_OPTIONS} oneline format|pretty= date=`;
const LOG_OPTIONS =
  `${SHOW_OPTIONS} n|max-count= reverse author= grep= i since|after= until|before= ` +
  'all|follow|decorate|no-merges';

interface Request {
  history: History;
  options: Options;
  revisions: string[];
  covers: (file: { path: string }) => boolean;
  io: Io;
}

export function git(args: string[], io: Io): void {
  const [name, ...rest] = args.filter((arg) => arg !== '--no-pager');
  const [run, specification] =
    name === 'log'
      ? [log, LOG_OPTIONS]
      : name === 'show'
        ? [show, SHOW_OPTIONS]
        : [diff, DIFF_OPTIONS];
  const divider = rest.includes('--') ? rest.indexOf('--') : rest.length;
  const options = parseOptions(spellOutCount(rest.slice(0, divider), 'n'), specification);
  const history = new History(loadVersions());
  const isPath = (operand: string): boolean =>
    Boolean(io.tree.find(io.resolve(operand))) ||
    (!operand.includes(':') && history.versions.some(coverage([operand], io)));
  const paths = [...options.operands.filter(isPath), ...rest.slice(divider + 1)];
  const revisions = options.operands.filter((operand) => !paths.includes(operand));
  run({ history, options, revisions, covers: coverage(paths, io), io });
}

/** A path covers what is under it, and its `*` crosses folders. */
function coverage(paths: string[], io: Io): Request['covers'] {
  const patterns = paths.map((path) => {
    const glob = literal(io.resolve(path).replace(/\/$/, ''));
    return new RegExp(`^${glob.replaceAll('\\*', '.*').replaceAll('\\?', '.')}(/|$)`);
  });
  return ({ path }) => paths.length === 0 || patterns.some((pattern) => pattern.test(`/${path}`));
}

function log(request: Request): void {
  const { history, options, revisions, covers } = request;
  if (revisions.length > 1) refuse('give one version, or a range such as a..b.');
  const [to = history.versions.length - 1, from = -1] = (revisions[0]?.split('..') ?? [])
    .map((revision) => history.find(revision))
    .reverse();
  const isWanted = filterOf(options);
  const chosen = [...history.versions.entries()]
    .filter(([at, version]) => at > from && at <= to && covers(version) && isWanted(version))
    .map(([at]) => at)
    .reverse()
    .slice(0, options.has('n') ? countOf(options.last('n') ?? '') : undefined);
  printVersions(options.has('reverse') ? chosen.reverse() : chosen, request, false);
}

function filterOf(options: Options): (version: Version) => boolean {
  const matcher = (option: string): ((text: string) => boolean) => {
    const sources = options
      .all(option)
      .map((text) => translate(text, { isExtended: false, program: 'grep' }));
    const pattern = new Pattern(sources.join('|'), options.has('i') ? 'im' : 'm');
    return (text) => pattern.test(text);
  };
  const [isAuthor, isMessage] = [matcher('author'), matcher('grep')];
  const [since = -Infinity] = options.all('since').map(parseTime);
  const [until = Infinity] = options.all('until').map(parseTime);
  return ({ at, author, message }) =>
    at >= since && at <= until && isAuthor(author) && isMessage(message);
}

function show(request: Request): void {
  const { history, revisions, io } = request;
  for (const operand of revisions.length > 0 ? revisions : ['HEAD']) {
    const [revision = '', path] = operand.split(/:(.*)/s);
    const index = history.find(revision);
    if (path === undefined) printVersions([index], request, true);
    else {
      const version = history
        .filesAt(index)
        .get(path.startsWith('.') ? io.resolve(path).slice(1) : path);
      if (version) io.print(loadVersion(version));
      else io.fail(`path '${path}' has no version in '${revision}'`, 128);
    }
  }
}

function diff({ history, options, revisions, covers, io }: Request): void {
  const ends = revisions.flatMap((range) => range.split(/\.{2,3}/)).map((end) => history.find(end));
  if (ends.length > 2) refuse('give two versions at most.');
  const head = history.versions.length - 1;
  const [from = head, to = head] = ends;
  io.print(describeChanges(history.between(from, to).filter(covers), options, true));
}

function printVersions(indexes: number[], request: Request, isPatchDefault: boolean): void {
  const { history, options, covers, io } = request;
  const gap = options.has('oneline') || options.has('format') ? '' : '\n';
  for (const [position, index] of indexes.entries()) {
    const version = history.versions[index] ?? refuse('there is no version before the first.');
    const header = describeVersion(version, history.shortId(version), options);
    const changes = describeChanges(
      history.changeAt(index).filter(covers),
      options,
      isPatchDefault,
    );
    io.print(`${position > 0 ? gap : ''}${header}${changes && gap + changes}`);
  }
}
