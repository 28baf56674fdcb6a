import { Bash, type CommandName, type ExecResult } from 'just-bash';
import { MOST_OUTPUT_LENGTH, MOST_TEXT_LENGTH } from '../limits.ts';
import type { Done, Job, Mode } from '../protocol.ts';
import { commandsFor } from './commands.ts';
import { makeArithmeticExact } from './exact-arithmetic.ts';
import { fileSystemOver } from './file-system.ts';
import { guard } from './guard.ts';
import { loadFile } from './parent.ts';
import { decodeVariables, makeReadDecode } from './read-text.ts';
import { Refusal } from './refusal.ts';
import { Tree } from './tree.ts';

/** Time and memory are the real limits. The interpreter's own counts would stop honest work. */
const MOST_STEPS = 100_000_000;

export async function runCommand(job: Job): Promise<Done> {
  const { command, mode, listing, emptyFolders } = job;
  const unchanged = mode === 'write' ? ' Nothing was changed.' : '';
  try {
    const tree = new Tree(listing, mode, loadFile);
    for (const path of emptyFolders) if (!tree.find(path)) tree.makeFolder(path);
    const result = await interpreterOver(tree, mode)
      .exec(command, { rawScript: true })
      .finally(() => {
        if (tree.refusal) throw new Refusal(tree.refusal);
      });
    return { output: describe(result), changes: tree.changes(), emptyFolders: tree.emptyFolders() };
  } catch (error) {
    const verdict = error instanceof Refusal ? 'Refused' : 'Failed';
    return {
      output: `${verdict}: ${bounded((error as Error).message)}${unchanged}`,
      changes: [],
      emptyFolders,
    };
  }
}

function interpreterOver(tree: Tree, mode: Mode): Bash {
  const commands = commandsFor(tree, mode);
  const bash = new Bash({
    fs: fileSystemOver(tree),
    cwd: '/',
    env: { HOME: '/', TZ: 'UTC' },
    commands: commands.map(({ name }) => name as CommandName),
    customCommands: [...commands, decodeVariables],
    // It patches globals that WebAssembly needs. The process is the boundary here.
    defenseInDepth: false,
    executionLimits: {
      maxCommandCount: MOST_STEPS,
      maxLoopIterations: MOST_STEPS,
      maxStringLength: MOST_TEXT_LENGTH,
    },
  });
  bash.registerTransformPlugin({
    name: 'guard',
    transform({ ast }) {
      try {
        guard(ast, mode);
        makeArithmeticExact(ast);
        makeReadDecode(ast);
      } catch (error) {
        tree.refuse((error as Error).message);
      }
      return { ast };
    },
  });
  return bash;
}

function describe({ stdout, stderr, exitCode }: ExecResult): string {
  const parts = [bounded(stdout), bounded(stderr, MOST_OUTPUT_LENGTH / 20)];
  if (exitCode !== 0) parts.push(`[exit status ${exitCode}]`);
  const joined = parts
    .filter(Boolean)
    .reduce(
      (text, part) => (text === '' || text.endsWith('\n') ? text + part : `${text}\n${part}`),
      '',
    );
  return joined || '[no output]';
}

/** Cuts at a line's end where there is one, so that nothing is left half-said. */
function bounded(text: string, mostLength = MOST_OUTPUT_LENGTH): string {
  if (text.length <= mostLength) return text;
  const lineEnd = text.lastIndexOf('\n', mostLength);
  const kept = text.slice(0, lineEnd > mostLength / 2 ? lineEnd : mostLength).toWellFormed();
  return `${kept}\n[Output cut: ${text.length - kept.length} more characters are not shown.]\n`;
}
