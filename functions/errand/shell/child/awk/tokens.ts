import { refuse } from '../refusal.ts';

export interface Token {
  /** A `call` is a name with its `(` right behind it. A `symbol` is an operator or a keyword. */
  kind: 'number' | 'string' | 'regex' | 'name' | 'call' | 'symbol' | 'end';
  text: string;
}

const KEYWORDS = new Set(
  (
    'BEGIN END function func if else while for do break continue next nextfile exit return ' +
    'delete getline print printf in switch BEGINFILE ENDFILE'
  ).split(' '),
);
const BLANK = /(?:[ \t\r]|\\\n|#.*)*/y;
const REGEX = /\/((?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n])*\]|\\.|[^/\\\n])*)\//y;
const SHAPES: [Token['kind'], RegExp][] = [
  ['number', /((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)/y],
  ['string', /"((?:\\.|[^"\\\n])*)"/y],
  ['call', /([A-Za-z_]\w*)(?=\()/y],
  ['name', /([A-Za-z_]\w*)/y],
  ['symbol', /(\*\*=?|\+\+|--|&&|\|\||>>|!~|[-+*/%^!<>=]=?|[{}()[\];,\n|?:~$])/y],
];

function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const take = (shape: RegExp): RegExpExecArray | null => {
    shape.lastIndex = at;
    const match = shape.exec(source);
    if (match) at = shape.lastIndex;
    return match;
  };
  const next = (): Token => {
    const last = tokens.at(-1);
    const followsValue = last && (last.kind !== 'symbol' || /^([)\]]|\+\+|--)$/.test(last.text));
    const regex = !followsValue && take(REGEX);
    if (regex) return { kind: 'regex', text: regex[1] ?? '' };
    if (take(/0[xX\d]/y)) refuse('write numbers in decimal, without a leading zero.');
    for (const [kind, shape] of SHAPES) {
      const text = take(shape)?.[1];
      if (text !== undefined)
        return { kind: kind !== 'string' && KEYWORDS.has(text) ? 'symbol' : kind, text };
    }
    refuse(`syntax error at: ${source.slice(at, at + 30)}`);
  };
  for (take(BLANK); at < source.length; take(BLANK)) tokens.push(next());
  return tokens;
}

/** A cursor over a program's tokens. */
export class Tokens {
  at = 0;
  readonly #all: Token[];

  constructor(source: string) {
    this.#all = tokenize(source);
  }

  peek(ahead = 0): Token {
    return this.#all[this.at + ahead] ?? { kind: 'end', text: '' };
  }

  next(): Token {
    const token = this.peek();
    this.at += 1;
    return token;
  }

  sees(...symbols: string[]): boolean {
    return this.peek().kind === 'symbol' && symbols.includes(this.peek().text);
  }

  accept(...symbols: string[]): string | undefined {
    return this.sees(...symbols) ? this.next().text : undefined;
  }

  expect(symbol: string): void {
    if (!this.accept(symbol)) this.fail();
  }

  skip(...symbols: string[]): void {
    while (this.sees(...symbols)) this.at += 1;
  }

  name(): string {
    return /name|call/.test(this.peek().kind) ? this.next().text : this.fail();
  }

  fail(): never {
    const near = this.#all.slice(Math.max(0, this.at - 3), this.at + 3).map(({ text }) => text);
    refuse(`syntax error, or syntax that is not available, near: ${near.join(' ')}`);
  }
}
