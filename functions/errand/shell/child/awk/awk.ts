import { refuse } from '../refusal.ts';
import type { Io } from '../tools/io.ts';
import { parseOptions } from '../tools/options.ts';
import { assign, Input } from './input.ts';
import { parseProgram } from './parse-program.ts';
import { runProgram } from './run-program.ts';
import { State } from './state.ts';

export function awk(args: string[], io: Io): void {
  const options = parseOptions(args, 'F|field-separator= v|assign= f|file=');
  const operands = [...options.operands];
  const source = options.has('f')
    ? options
        .all('f')
        .map((file) => io.read(file) ?? refuse(`cannot read ${file}.`))
        .join('\n')
    : (operands.shift() ?? refuse("give a program, such as '{print $1}'."));
  const program = parseProgram(source);
  const state = new State();
  for (const separator of options.all('F')) assign(state, `FS=${separator}`);
  for (const text of options.all('v')) if (!assign(state, text)) refuse('-v takes name=value.');
  runProgram(program, state, new Input(operands, state, io), io);
}
