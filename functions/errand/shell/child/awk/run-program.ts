import { refuse } from '../refusal.ts';
import type { Io } from '../tools/io.ts';
import { evaluator } from './evaluate.ts';
import type { Input } from './input.ts';
import type { State, Variable } from './state.ts';
import {
  WHOLE_RECORD,
  type Expression,
  type Program,
  type Rule,
  type Statement,
} from './syntax.ts';
import { fromInput, sprintf, toNumber, toText, type Value } from './values.ts';

/** Why a statement ended early. */
type Jump = 'break' | 'continue' | 'next' | 'return' | undefined;

/** Thrown, since it has to leave expressions as well as statements. */
class Exit extends Error {}

export function runProgram(program: Program, state: State, input: Input, io: Io): void {
  let returned: Value;
  const machine = evaluator(state, input, (name) => {
    const own = program.functions.get(name);
    return own && ((args) => call(own.parameters, own.body, args));
  });

  function call(parameters: string[], body: Statement, args: Expression[]): Value {
    const bind = (argument: Expression | undefined): Variable => {
      if (argument?.is !== 'variable' || argument.name === 'NF')
        return { value: argument && machine.evaluate(argument) };
      const origin = state.variable(argument.name);
      return { ...origin, origin };
    };
    const outer = state.locals;
    state.locals = new Map(parameters.map((name, index) => [name, bind(args[index])]));
    try {
      const jump = run(body);
      if (jump === 'next') refuse('next is not available inside a function.');
      return jump === 'return' ? returned : undefined;
    } finally {
      state.locals = outer;
    }
  }

  function print({ is, args, target }: Extract<Statement, { is: 'print' | 'printf' }>): undefined {
    const values = (args.length > 0 ? args : [WHOLE_RECORD]).map((arg) => machine.evaluate(arg));
    const text =
      is === 'printf'
        ? sprintf(state.text(values[0]), values.slice(1), state.setting('CONVFMT'))
        : values.map((value) => toText(value, state.setting('OFMT'))).join(state.setting('OFS')) +
          state.setting('ORS');
    const file = target ? state.text(machine.evaluate(target)) : '/dev/stdout';
    if (file === '/dev/stdout') io.print(text);
    else if (file === '/dev/stderr') io.printError(text);
    else refuse('print > writes a file, which awk may not. To compare, write print (a > b).');
  }

  function run(node: Statement): Jump {
    switch (node.is) {
      case 'block':
        for (const statement of node.body) {
          const jump = run(statement);
          if (jump) return jump;
        }
        return undefined;
      case 'expression':
        return void machine.evaluate(node.value);
      case 'print':
      case 'printf':
        return print(node);
      case 'if':
        return machine.holds(node.test) ? run(node.yes) : node.no && run(node.no);
      case 'loop':
        for (
          let must = node.runsOnce;
          must || !node.test || machine.holds(node.test);
          must = false
        ) {
          const jump = run(node.body);
          if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
          if (node.step) machine.evaluate(node.step);
        }
        return undefined;
      case 'each':
        for (const key of inOrder([...state.table(node.name).keys()])) {
          machine.reference(node.place).set(fromInput(key));
          const jump = run(node.body);
          if (jump && jump !== 'continue') return jump === 'break' ? undefined : jump;
        }
        return undefined;
      case 'delete':
        if (node.keys) state.table(node.name).delete(machine.key(node.keys));
        else state.table(node.name).clear();
        return undefined;
      case 'exit':
        if (node.value) io.status = toNumber(machine.evaluate(node.value)) & 0xff;
        throw new Exit();
      case 'return':
        returned = node.value && machine.evaluate(node.value);
        return 'return';
      case 'nextfile':
        input.skipFile();
        return 'next';
      default:
        return node.is;
    }
  }

  const openRanges = new Set<Rule>();
  function applies(rule: Rule): boolean {
    if (!openRanges.has(rule) && rule.from && !machine.holds(rule.from)) return false;
    if (rule.to && !machine.holds(rule.to)) openRanges.add(rule);
    else openRanges.delete(rule);
    return true;
  }

  untilExit(() => {
    program.begin.forEach(run);
    if (program.rules.length + program.end.length === 0) return;
    for (let record = input.next(); record !== undefined; record = input.next()) {
      state.setField(0, record);
      for (const rule of program.rules) if (applies(rule) && run(rule.action)) break;
    }
  });
  untilExit(() => program.end.forEach(run));
}

/** No awk promises an order, but gawk counts up through whole numbers, and people rely on it. */
function inOrder(keys: string[]): string[] {
  return keys.every((key) => /^(0|[1-9]\d*)$/.test(key))
    ? keys.sort((a, b) => Number(a) - Number(b))
    : keys;
}

function untilExit(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
  }
}
