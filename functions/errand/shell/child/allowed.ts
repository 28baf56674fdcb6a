import type { Mode } from '../protocol.ts';
import { refuse } from './refusal.ts';
import { BORROWED_INSPECTORS, BORROWED_WRITERS } from './tools/borrowed.ts';
import { OWN_TOOLS } from './tools/own.ts';

const BUILTINS = ': [ break cd continue declare exit export false read set shift test true unset';
const INSPECTORS = new Set([
  ...BUILTINS.split(' '),
  ...Object.keys(BORROWED_INSPECTORS),
  ...Object.keys(OWN_TOOLS),
]);
const GIT_INSPECTORS = new Set(['log', 'show', 'diff']);
const SUGGESTED = 'ls, cat, grep, head, tail, wc, sort, uniq, cut, find, sed -n, awk, jq, git log';

const ADVICE: [RegExp, string][] = [
  [/^xargs$/, 'Name the files with a pattern, as in wc -l life/*.csv, or use a for loop.'],
  [/^(node|python[\d.]*|perl|ruby|bc|dc|expr)$/, "Calculate with awk: awk 'BEGIN {print 7 / 2}'."],
  [/^(curl|wget|nc|ssh|ping)$/, 'This shell has no network.'],
  [/^(env|printenv)$/, 'There are no environment variables to read.'],
  [/^(bash|sh|eval|source|exec|sudo|\.)$/, 'Write the command itself.'],
  [/^let$/, 'Write n=$((n + 1)).'],
  [/^(mapfile|readarray)$/, 'Use: while read -r line; do ...; done < file.'],
  [/^du$/, 'For sizes, use wc -c or ls -l.'],
  [/^tree$/, 'Use ls -R or find.'],
  [/^rg$/, 'Use grep -r.'],
  [/^(less|more)$/, 'Use cat or head.'],
  [/^ln$/, 'There are no links here.'],
];

/** Runs on the parsed line with the words as written, and again on each command as it starts. */
export function requireAllowed(name: string, args: string[], mode: Mode): void {
  const isWriter = Object.hasOwn(BORROWED_WRITERS, name);
  if (isWriter && mode === 'read')
    refuse(`${name} changes files, and they are read-only. Print what you need instead.`);
  if (!isWriter && !INSPECTORS.has(name)) {
    const advice = ADVICE.find(([names]) => names.test(name))?.[1] ?? `Use ${SUGGESTED}.`;
    refuse(`${name.slice(0, 100)} is not available. ${advice}`);
  }
  if (name === 'sed' && mode === 'read' && args.some((arg) => /^(-[nErs]*i|--in-place)/.test(arg)))
    refuse('sed -i changes files, and they are read-only. Leave out -i to print the result.');
  if (name === 'declare' && args.some((arg) => /^-(?![Aa]$)/.test(arg)))
    refuse('declare takes only -A and -a. For sums, write n=$((n + 1)).');
  const action = name === 'find' && args.find((arg) => /^-(exec|ok|delete|fpr|fls)/.test(arg));
  if (action)
    refuse(`find ${action} is not available. Use grep -r, or: for f in $(find ...); do ...; done.`);
  if (name === 'git' && !GIT_INSPECTORS.has(args.find((arg) => arg !== '--no-pager') ?? ''))
    refuse('only git log, git show and git diff are available. Changes are saved by themselves.');
}
