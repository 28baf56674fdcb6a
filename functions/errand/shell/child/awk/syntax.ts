export type Place =
  | { is: 'variable'; name: string }
  | { is: 'element'; name: string; keys: Expression[] }
  | { is: 'field'; index: Expression };

export type Expression =
  | Place
  | { is: 'constant'; value: number | string }
  | { is: 'regex'; source: string }
  | { is: 'group'; items: Expression[] }
  | { is: 'unary'; operator: string; operand: Expression }
  | { is: 'binary'; operator: string; left: Expression; right: Expression }
  | { is: 'choice'; test: Expression; yes: Expression; no: Expression }
  /** The operator is that of the arithmetic, and empty for a plain `=`. */
  | { is: 'assign'; operator: string; place: Place; value: Expression }
  | { is: 'step'; by: number; place: Place; givesOld: boolean }
  | { is: 'in'; keys: Expression[]; name: string }
  | { is: 'call'; name: string; args: Expression[] }
  | { is: 'getline'; place?: Place; file?: Expression };

export type Statement =
  | { is: 'block'; body: Statement[] }
  | { is: 'expression'; value: Expression }
  | { is: 'print' | 'printf'; args: Expression[]; target?: Expression }
  | { is: 'if'; test: Expression; yes: Statement; no?: Statement }
  | { is: 'loop'; test?: Expression; step?: Expression; body: Statement; runsOnce?: boolean }
  | { is: 'each'; place: Place; name: string; body: Statement }
  | { is: 'delete'; name: string; keys?: Expression[] }
  | { is: 'exit' | 'return'; value?: Expression }
  | { is: 'break' | 'continue' | 'next' | 'nextfile' };

export interface Rule {
  from?: Expression;
  to?: Expression;
  action: Statement;
}

export interface Program {
  begin: Statement[];
  rules: Rule[];
  end: Statement[];
  functions: Map<string, { parameters: string[]; body: Statement }>;
}

export const isPlace = (expression: Expression): expression is Place =>
  expression.is === 'variable' || expression.is === 'element' || expression.is === 'field';

export const WHOLE_RECORD: Place = { is: 'field', index: { is: 'constant', value: 0 } };
