import { refuse } from '../refusal.ts';
import { Pattern } from '../text/pattern.ts';
import { translate } from '../text/posix-regex.ts';
import { fromInput, toNumber, toText, type Table, type Value } from './values.ts';

const MOST_FIELDS = 1_000_000;
const DEFAULTS = {
  FS: ' ',
  OFS: ' ',
  RS: '\n',
  ORS: '\n',
  SUBSEP: '\x1c',
  CONVFMT: '%.6g',
  OFMT: '%.6g',
  NR: 0,
  FNR: 0,
  RSTART: 0,
  RLENGTH: -1,
};

export interface Variable {
  value?: Value;
  table?: Table;
  /** The caller's variable, which also becomes an array if this parameter is used as one. */
  origin?: Variable;
}

/** A running program's variables and current record. */
export class State {
  locals: Map<string, Variable> | undefined;
  readonly #globals = new Map<string, Variable>(
    Object.entries(DEFAULTS).map(([name, value]) => [name, { value }]),
  );
  readonly #patterns = new Map<string, Pattern>();
  #record = '';
  #fields: Value[] | undefined;
  #splitsByContent = false;

  variable(name: string): Variable {
    const known = this.locals?.get(name) ?? this.#globals.get(name);
    if (known) return known;
    const fresh = {};
    this.#globals.set(name, fresh);
    return fresh;
  }

  get(name: string): Value {
    return name === 'NF' ? this.#split().length : this.#scalar(name).value;
  }

  set(name: string, value: Value): void {
    if (name === 'NF') return this.#resize(toNumber(value));
    if (name === 'FS' || name === 'FPAT') {
      // A new separator counts from the next record on.
      this.#split();
      this.#splitsByContent = name === 'FPAT';
    }
    this.#scalar(name).value = value;
  }

  table(name: string): Table {
    const tableOf = (variable: Variable): Table => {
      if (variable.value !== undefined) refuse(`${name} is a value, and is used as an array.`);
      return (variable.table ??= variable.origin ? tableOf(variable.origin) : new Map());
    };
    return tableOf(this.variable(name));
  }

  setting(name: string): string {
    return toText(this.#globals.get(name)?.value, DEFAULTS.CONVFMT);
  }

  text(value: Value): string {
    return typeof value === 'string' ? value : toText(value, this.setting('CONVFMT'));
  }

  pattern(source: string): Pattern {
    const pattern =
      this.#patterns.get(source) ??
      new Pattern(translate(source, { isExtended: true, program: 'awk' }));
    this.#patterns.set(source, pattern);
    return pattern;
  }

  field(index: number): Value {
    if (index < 0) refuse(`there is no field ${index}.`);
    if (index === 0) return fromInput(this.#record);
    return index > this.#split().length ? '' : this.#split()[index - 1];
  }

  setField(index: number, value: Value): void {
    if (index < 0) refuse(`there is no field ${index}.`);
    if (index === 0) {
      this.#record = this.text(value);
      this.#fields = undefined;
      return;
    }
    if (index > this.#split().length) this.#resize(index);
    this.#split()[index - 1] = value;
    this.#resize(this.#split().length);
  }

  /** A space stands for any run of blanks, one character for itself, and more for a pattern. */
  splitBy(text: string, separator: string | Pattern): string[] {
    if (text === '') return [];
    if (separator === ' ') return text.match(/[^ \t\n]+/g) ?? [];
    if (separator === '') return Array.from(text);
    if (typeof separator === 'string' && separator.length === 1) return text.split(separator);
    const parts: string[] = [];
    let end = 0;
    const pattern = typeof separator === 'string' ? this.pattern(separator) : separator;
    for (const match of pattern.all(text)) {
      if (match[0] === '') continue;
      parts.push(text.slice(end, match.index));
      end = match.index + match[0].length;
    }
    return [...parts, text.slice(end)];
  }

  #scalar(name: string): Variable {
    const variable = this.variable(name);
    return variable.table ? refuse(`${name} is an array, and is used as a value.`) : variable;
  }

  #split(): Value[] {
    return (this.#fields ??= this.#record === '' ? [] : this.#fieldTexts().map(fromInput));
  }

  #fieldTexts(): string[] {
    if (this.#splitsByContent)
      return Array.from(this.pattern(this.setting('FPAT')).all(this.#record), ([text]) => text);
    const separator = this.setting('FS');
    if (this.setting('RS') !== '' || separator.length !== 1)
      return this.splitBy(this.#record, separator);
    return this.#record.split('\n').flatMap((line) => this.splitBy(line, separator));
  }

  #resize(count: number): void {
    if (count < 0 || count > MOST_FIELDS) refuse(`a record cannot have ${count} fields.`);
    const fields = this.#split();
    while (fields.length < count) fields.push('');
    fields.length = Math.trunc(count);
    this.#record = fields.map((field) => this.text(field)).join(this.setting('OFS'));
  }
}
