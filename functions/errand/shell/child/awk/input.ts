import { refuse } from '../refusal.ts';
import type { Io } from '../tools/io.ts';
import type { State } from './state.ts';
import { fromInput, requireKnownVariable, stringValue, toNumber } from './values.ts';

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** Applies `name=value`, and says whether the text was one. */
export function assign(state: State, text: string): boolean {
  const [, name, value = ''] = ASSIGNMENT.exec(text) ?? [];
  if (!name) return false;
  requireKnownVariable(name);
  state.set(name, fromInput(stringValue(value)));
  return true;
}

function* recordsOf(text: string, state: State): Generator<string, undefined> {
  for (let at = 0; at < text.length;) {
    const separator = state.setting('RS');
    if (separator === '') while (text[at] === '\n') at += 1;
    if (at === text.length) return;
    const [end, length] = nextSeparator(text, at, separator, state);
    yield text.slice(at, end < 0 ? undefined : end);
    at = end < 0 ? text.length : end + length;
  }
}

function nextSeparator(
  text: string,
  at: number,
  separator: string,
  state: State,
): [number, number] {
  if (separator.length === 1) return [text.indexOf(separator, at), 1];
  const match = state.pattern(separator || '\n\n+|\n$').find(text, at);
  if (match?.[0] === '') refuse('RS must not match an empty text.');
  return match ? [match.index, match[0].length] : [-1, 0];
}

/** The records of the operands, and of the files that `getline` opens. */
export class Input {
  readonly #state: State;
  readonly #io: Io;
  readonly #main: Generator<string, undefined>;
  readonly #opened = new Map<string, Generator<string, undefined>>();
  #skipsFile = false;

  constructor(operands: string[], state: State, io: Io) {
    this.#state = state;
    this.#io = io;
    this.#main = this.#operandRecords(operands);
  }

  next(): string | undefined {
    return this.#main.next().value;
  }

  skipFile(): void {
    this.#skipsFile = true;
  }

  /** `null` if the file cannot be read, and `undefined` at its end. */
  nextFrom(name: string): string | undefined | null {
    if (!this.#opened.has(name)) {
      const entry = this.#io.tree.find(this.#io.resolve(name));
      if (!/^(-|\/dev\/stdin)$/.test(name) && (!entry || entry.names)) return null;
      this.#opened.set(name, recordsOf(this.#io.read(name) ?? '', this.#state));
    }
    return this.#opened.get(name)?.next().value;
  }

  close(name: string): boolean {
    return this.#opened.delete(name);
  }

  *#operandRecords(operands: string[]): Generator<string, undefined> {
    const state = this.#state;
    const hasFile = operands.some((operand) => !ASSIGNMENT.test(operand));
    for (const [index, name] of (hasFile ? operands : [...operands, '-']).entries()) {
      if (assign(state, name)) continue;
      // A total over the other files alone would look like an answer.
      const text = this.#io.read(name) ?? refuse(`cannot read ${name}: there is no such file.`);
      state.set('FILENAME', name);
      state.set('ARGIND', index + 1);
      state.set('FNR', 0);
      this.#skipsFile = false;
      for (const record of recordsOf(text, state)) {
        for (const count of ['NR', 'FNR']) state.set(count, toNumber(state.get(count)) + 1);
        yield record;
        if (this.#skipsFile) break;
      }
    }
  }
}
