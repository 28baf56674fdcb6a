import { refuse } from '../refusal.ts';
import type { Pattern } from '../text/pattern.ts';
import { callBuiltin } from './builtins.ts';
import type { Input } from './input.ts';
import type { Machine, Reference } from './machine.ts';
import type { State } from './state.ts';
import { WHOLE_RECORD, type Expression, type Place } from './syntax.ts';
import { compareValues, fromInput, isTrue, toNumber, type Value } from './values.ts';

const divisor = (b: number): number => b || refuse('division by zero. Did any line match?');
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / divisor(b),
  '%': (a, b) => a % divisor(b),
  '^': (a, b) => a ** b,
};

/** Gives a call to one of the program's own functions, if it has one of that name. */
type OwnFunction = (name: string) => ((args: Expression[]) => Value) | undefined;

export interface Evaluator extends Machine {
  key(keys: Expression[]): string;
  holds(test: Expression): boolean;
}

export function evaluator(state: State, input: Input, ownFunction: OwnFunction): Evaluator {
  const text = (expression: Expression): string => state.text(evaluate(expression));
  const holds = (test: Expression): boolean => isTrue(evaluate(test));
  const key = (keys: Expression[]): string => keys.map(text).join(state.setting('SUBSEP'));
  const pattern = (expression: Expression): Pattern =>
    state.pattern(expression.is === 'regex' ? expression.source : text(expression));

  function reference(place: Place): Reference {
    if (place.is === 'variable')
      return { get: () => state.get(place.name), set: (value) => state.set(place.name, value) };
    if (place.is === 'field') {
      const index = Math.trunc(toNumber(evaluate(place.index)));
      return { get: () => state.field(index), set: (value) => state.setField(index, value) };
    }
    const [table, name] = [state.table(place.name), key(place.keys)];
    // Naming an element creates it.
    if (!table.has(name)) table.set(name, undefined);
    return { get: () => table.get(name), set: (value) => void table.set(name, value) };
  }

  function binary(operator: string, left: Expression, right: Expression): Value {
    if (operator === '&&') return Number(holds(left) && holds(right));
    if (operator === '||') return Number(holds(left) || holds(right));
    if (operator === ' ') return text(left) + text(right);
    const a = evaluate(left);
    if (operator.endsWith('~'))
      return Number(pattern(right).test(state.text(a)) === (operator === '~'));
    const b = evaluate(right);
    const calculate = ARITHMETIC[operator];
    if (calculate) return calculate(toNumber(a), toNumber(b));
    const order = compareValues(a, b, state.setting('CONVFMT'));
    if (operator === '!=') return Number(order !== 0);
    return Number(operator.includes(order < 0 ? '<' : order > 0 ? '>' : '='));
  }

  function evaluate(node: Expression): Value {
    switch (node.is) {
      case 'constant':
        return node.value;
      case 'variable':
        return state.get(node.name);
      case 'field':
      case 'element':
        return reference(node).get();
      case 'regex':
        return Number(pattern(node).test(text(WHOLE_RECORD)));
      case 'group':
        if (!node.items[0] || node.items[1]) refuse('a list in brackets is not a value.');
        return evaluate(node.items[0]);
      case 'unary':
        if (node.operator === '!') return Number(!holds(node.operand));
        return toNumber(evaluate(node.operand)) * (node.operator === '-' ? -1 : 1);
      case 'binary':
        return binary(node.operator, node.left, node.right);
      case 'choice':
        return evaluate(holds(node.test) ? node.yes : node.no);
      case 'in':
        return Number(state.table(node.name).has(key(node.keys)));
      case 'assign': {
        const [given, target] = [evaluate(node.value), reference(node.place)];
        const calculate = ARITHMETIC[node.operator];
        const value = calculate ? calculate(toNumber(target.get()), toNumber(given)) : given;
        target.set(value);
        return value;
      }
      case 'step': {
        const target = reference(node.place);
        const old = toNumber(target.get());
        target.set(old + node.by);
        return node.givesOld ? old : old + node.by;
      }
      case 'call': {
        const own = ownFunction(node.name);
        return own ? own(node.args) : callBuiltin(node.name, node.args, machine);
      }
      case 'getline': {
        const record = node.file ? input.nextFrom(text(node.file)) : input.next();
        if (typeof record !== 'string') return record === null ? -1 : 0;
        reference(node.place ?? WHOLE_RECORD).set(fromInput(record));
        return 1;
      }
    }
  }

  const machine: Evaluator = { state, input, evaluate, reference, pattern, key, holds };
  return machine;
}
