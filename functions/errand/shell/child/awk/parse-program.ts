import { refuse } from '../refusal.ts';
import { ExpressionParser, NO_PIPES } from './parse-expression.ts';
import type { Expression, Program, Statement } from './syntax.ts';
import { Tokens } from './tokens.ts';

export function parseProgram(source: string): Program {
  const tokens = new Tokens(source);
  const parser = new ExpressionParser(tokens);
  const isAtEnd = (): boolean => tokens.sees(';', '\n', '}') || tokens.peek().kind === 'end';

  function block(): Statement {
    tokens.expect('{');
    const body: Statement[] = [];
    for (tokens.skip(';', '\n'); !tokens.accept('}'); tokens.skip(';', '\n'))
      body.push(statement());
    return { is: 'block', body };
  }

  function condition(): Expression {
    tokens.expect('(');
    return { is: 'group', items: parser.listUpTo(')') };
  }

  function statement(): Statement {
    tokens.skip('\n');
    if (tokens.sees('{')) return block();
    if (tokens.accept(';')) return { is: 'block', body: [] };
    if (tokens.accept('for')) return forLoop();
    if (tokens.accept('while')) return { is: 'loop', test: condition(), body: statement() };
    if (tokens.accept('if')) {
      const [test, yes] = [condition(), statement()];
      tokens.skip(';', '\n');
      return { is: 'if', test, yes, no: tokens.accept('else') ? statement() : undefined };
    }
    if (tokens.accept('do')) {
      const body = statement();
      tokens.skip(';', '\n');
      tokens.expect('while');
      return { is: 'loop', test: condition(), body, runsOnce: true };
    }
    const simple = simpleStatement();
    return isAtEnd() ? simple : tokens.fail();
  }

  function forLoop(): Statement {
    tokens.expect('(');
    if (tokens.peek(1).text === 'in' && tokens.peek(3).text === ')') {
      const variable = tokens.name();
      tokens.expect('in');
      const name = tokens.name();
      tokens.expect(')');
      return { is: 'each', place: { is: 'variable', name: variable }, name, body: statement() };
    }
    const [first, test, step] = [';', ';', ')'].map((closer) => {
      const part = tokens.sees(closer) ? undefined : parser.expression();
      tokens.expect(closer);
      return part;
    });
    const loop: Statement = { is: 'loop', test, step, body: statement() };
    return first ? { is: 'block', body: [{ is: 'expression', value: first }, loop] } : loop;
  }

  function simpleStatement(): Statement {
    const is = tokens.accept(
      'print',
      'printf',
      'delete',
      'exit',
      'return',
      'break',
      'continue',
      'next',
      'nextfile',
    );
    switch (is) {
      case 'print':
      case 'printf': {
        const list = isAtEnd() || tokens.sees('>', '>>', '|') ? [] : parser.list(true);
        if (tokens.sees('|')) refuse(NO_PIPES);
        const args = list.length === 1 && list[0]?.is === 'group' ? list[0].items : list;
        return { is, args, target: tokens.accept('>', '>>') ? parser.expression() : undefined };
      }
      case 'delete':
        return {
          is,
          name: tokens.name(),
          keys: tokens.accept('[') ? parser.listUpTo(']') : undefined,
        };
      case 'exit':
      case 'return':
        return { is, value: isAtEnd() ? undefined : parser.expression() };
      case 'break':
      case 'continue':
      case 'next':
      case 'nextfile':
        return { is };
      default:
        return { is: 'expression', value: parser.expression() };
    }
  }

  const program: Program = { begin: [], rules: [], end: [], functions: new Map() };
  for (tokens.skip(';', '\n'); tokens.peek().kind !== 'end'; tokens.skip(';', '\n')) {
    if (tokens.accept('BEGIN')) program.begin.push(block());
    else if (tokens.accept('END')) program.end.push(block());
    else if (tokens.accept('function', 'func')) {
      const name = tokens.name();
      const parameters: string[] = [];
      for (tokens.expect('('); !tokens.accept(')'); tokens.skip(',', '\n'))
        parameters.push(tokens.name());
      tokens.skip('\n');
      program.functions.set(name, { parameters, body: block() });
    } else {
      const [from, to, extra] = tokens.sees('{') ? [] : parser.list(false);
      if (extra || !(tokens.sees('{') || isAtEnd())) tokens.fail();
      program.rules.push({
        from,
        to,
        action: tokens.sees('{') ? block() : { is: 'print', args: [] },
      });
    }
  }
  return program;
}
