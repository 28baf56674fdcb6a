import {
  defineCommand,
  type Command,
  type ExecResult,
  type ResolvedCommandContext,
} from 'just-bash';
import type { Mode } from '../protocol.ts';
import { requireAllowed } from './allowed.ts';
import { refuse } from './refusal.ts';
import { BORROWED_INSPECTORS, BORROWED_WRITERS, type Vet } from './tools/borrowed.ts';
import { Io, type Tool } from './tools/io.ts';
import { OWN_TOOLS } from './tools/own.ts';
import type { Tree } from './tree.ts';

/** How the interpreter's commands say that they lack something. GNU's may well have it. */
const NOT_UNDERSTOOD = /invalid|unrecognized|unknown|unsupported|usage|limit/i;

type Run = (args: string[], context: ResolvedCommandContext) => Promise<ExecResult>;

/** Every command that exists in a mode, apart from the interpreter's builtins. */
export function commandsFor(tree: Tree, mode: Mode): Command[] {
  const borrowed = { ...BORROWED_INSPECTORS, ...(mode === 'write' && BORROWED_WRITERS) };
  const guarded = (name: string, run: Run): Command =>
    defineCommand(name, async (args, context) => {
      try {
        requireAllowed(name, args, mode);
        return await run(args, context);
      } catch (error) {
        const { message } = error as Error;
        return tree.refuse(message.startsWith(`${name} `) ? message : `${name}: ${message}`);
      }
    });
  return [
    ...Object.entries(OWN_TOOLS).map(([name, tool]) => guarded(name, own(name, tool, tree))),
    ...Object.entries(borrowed).map(([name, vet]) => guarded(name, vetted(vet))),
  ];
}

function own(name: string, tool: Tool, tree: Tree): Run {
  return async (args, context) => {
    const io = new Io(name, tree, context);
    await tool(args, io);
    return io.result();
  };
}

function vetted(vet: Vet): Run {
  return async (args, { origCommand }) => {
    const result = (await origCommand?.(vet(args))) ?? refuse('it is not available.');
    const complaint = result.stderr.replace(/^\w+: /, '').trim();
    const isAboutFile = /No such file/i.test(complaint);
    return NOT_UNDERSTOOD.test(complaint) && !isAboutFile ? refuse(complaint) : result;
  };
}
