import { refuse } from '../refusal.ts';
import { BUILTINS } from './builtins.ts';
import { isPlace, type Expression, type Place } from './syntax.ts';
import type { Tokens } from './tokens.ts';
import { requireKnownVariable, stringValue } from './values.ts';

const CONCATENATION = ' ';
/** From the loosest to the tightest. */
const LEVELS = [
  ['||'],
  ['&&'],
  ['in'],
  ['~', '!~'],
  ['<', '<=', '==', '!=', '>=', '>'],
  [CONCATENATION],
  ['+', '-'],
  ['*', '/', '%'],
];
const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/=', '%=', '^=', '**='];

export const NO_PIPES = "it cannot run commands. Pipe its output instead: awk '...' file | sort.";

export class ExpressionParser {
  readonly #tokens: Tokens;
  /** Among the arguments of `print`, a bare `>` is a redirection. */
  #isPrinting = false;

  constructor(tokens: Tokens) {
    this.#tokens = tokens;
  }

  expression(): Expression {
    const test = this.#binary(0);
    if (this.#tokens.sees('|')) refuse(NO_PIPES);
    if (!this.#tokens.accept('?')) return test;
    const yes = this.expression();
    this.#tokens.expect(':');
    return { is: 'choice', test, yes, no: this.expression() };
  }

  list(isPrinting: boolean): Expression[] {
    const outer = this.#isPrinting;
    this.#isPrinting = isPrinting;
    const items = [this.expression()];
    while (this.#tokens.accept(',')) {
      this.#tokens.skip('\n');
      items.push(this.expression());
    }
    this.#isPrinting = outer;
    return items;
  }

  listUpTo(closer: string): Expression[] {
    const items = this.list(false);
    this.#tokens.expect(closer);
    return items;
  }

  #binary(level: number): Expression {
    const operators = LEVELS[level];
    if (!operators) return this.#unary();
    let left = this.#binary(level + 1);
    for (let operator; (operator = this.#operator(operators));) {
      if (operator === '&&' || operator === '||') this.#tokens.skip('\n');
      left =
        operator === 'in'
          ? { is: 'in', keys: left.is === 'group' ? left.items : [left], name: this.#tokens.name() }
          : { is: 'binary', operator, left, right: this.#binary(level + 1) };
    }
    return left;
  }

  #operator(operators: string[]): string | undefined {
    const tokens = this.#tokens;
    if (this.#isPrinting && tokens.sees('>')) return undefined;
    if (operators[0] !== CONCATENATION) return tokens.accept(...operators);
    const startsValue =
      !/symbol|end/.test(tokens.peek().kind) || tokens.sees('$', '(', '!', '++', '--');
    return startsValue ? CONCATENATION : undefined;
  }

  #unary(): Expression {
    const operator = this.#tokens.accept('!', '-', '+');
    if (operator) return { is: 'unary', operator, operand: this.#unary() };
    const left = this.#changed();
    if (!this.#tokens.accept('^', '**')) return left;
    return { is: 'binary', operator: '^', left, right: this.#unary() };
  }

  /** An assignment binds to the place on its left, however tight the operator before that. */
  #changed(): Expression {
    const place = this.#primary();
    if (!isPlace(place)) return place;
    const step = this.#tokens.accept('++', '--');
    if (step) return { is: 'step', by: step === '++' ? 1 : -1, place, givesOld: true };
    const operator = this.#tokens
      .accept(...ASSIGNMENTS)
      ?.slice(0, -1)
      .replace('**', '^');
    if (operator === undefined) return place;
    return { is: 'assign', operator, place, value: this.expression() };
  }

  #place(): Place {
    const place = this.#primary();
    return isPlace(place) ? place : this.#tokens.fail();
  }

  #primary(): Expression {
    const tokens = this.#tokens;
    const { kind, text } = tokens.next();
    if (kind === 'number') return { is: 'constant', value: Number(text) };
    if (kind === 'string') return { is: 'constant', value: stringValue(text) };
    if (kind === 'regex') return { is: 'regex', source: text };
    if (kind === 'call' || (kind === 'name' && BUILTINS.has(text))) return this.#call(text);
    if (kind === 'name') {
      requireKnownVariable(text);
      if (!tokens.accept('[')) return { is: 'variable', name: text };
      return { is: 'element', name: text, keys: this.listUpTo(']') };
    }
    if (text === '$') return { is: 'field', index: this.#primary() };
    if (text === '(') return { is: 'group', items: this.listUpTo(')') };
    if (text === '++' || text === '--')
      return { is: 'step', by: text === '++' ? 1 : -1, place: this.#place(), givesOld: false };
    if (text !== 'getline') tokens.fail();
    const place = tokens.peek().kind === 'name' || tokens.sees('$') ? this.#place() : undefined;
    return { is: 'getline', place, file: tokens.accept('<') ? this.#primary() : undefined };
  }

  #call(name: string): Expression {
    if (name === 'system') refuse(NO_PIPES);
    const hasArguments = this.#tokens.accept('(') && !this.#tokens.accept(')');
    return { is: 'call', name, args: hasArguments ? this.listUpTo(')') : [] };
  }
}
