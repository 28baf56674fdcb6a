import { loadJq, type JqResult } from 'jq-wasm/inline';
import { refuse } from '../refusal.ts';
import { linesOf } from '../text/lines.ts';
import type { Io } from './io.ts';
import { parseOptions } from './options.ts';

const COMPILE_ERROR = 3;
const SPECIFICATION =
  'r|raw-output j|join-output c|compact-output s|slurp n|null-input R|raw-input S|sort-keys ' +
  'e|exit-status M|monochrome-output';
/** The build sees one stream, with no files and no environment of ours. */
const NEEDS_HOST = /\binput_filename\b|\binput_line_number\b|\$ENV\b|(?<![\w.$"])env\b(?![":])/;

/** The real jq, built for WebAssembly. */
export async function jq(args: string[], io: Io): Promise<void> {
  const rest = [...args];
  const variables: string[] = [];
  for (let at; (at = rest.findIndex((arg) => /^--arg(json)?$/.test(arg))) >= 0;)
    variables.push(...rest.splice(at, 3));
  const options = parseOptions(rest, SPECIFICATION);
  const [filter = '.', ...files] = options.operands;
  const [missing] = NEEDS_HOST.exec(filter) ?? [];
  if (missing) refuse(`${missing} is not available.`);
  const input = Array.from(io.inputs(files, 2), ({ text }) => text).join('');
  const flags = Array.from('csnRSe').flatMap((flag) => (options.has(flag) ? `-${flag}` : []));
  const { stdout, stderr, exitCode } = await run(input, filter, [...flags, ...variables, '--']);
  if (exitCode === COMPILE_ERROR) refuse(stderr.replace(/^jq: /, ''));
  // The library trims what jq prints, so raw strings are unquoted here, where their blanks are safe.
  const isRaw = options.has('r') || options.has('j');
  for (const line of linesOf(stdout)) {
    const text = isRaw && line.startsWith('"') ? (JSON.parse(line) as string) : line;
    const isInsideValue = line.startsWith(' ') || /^[[{]$/.test(line);
    io.print(options.has('j') && !isInsideValue ? text : `${text}\n`);
  }
  if (stderr) io.printError(`${stderr}\n`);
  io.status ||= exitCode;
}

/** On a fresh instance each time, since jq keeps its options in globals. */
async function run(input: string, filter: string, flags: string[]): Promise<JqResult> {
  const instance = await loadJq();
  try {
    return instance.raw(input, filter, flags);
  } catch {
    return refuse('it ran out of memory. Try a simpler filter, or fewer files.');
  }
}
