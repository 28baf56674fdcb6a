import { refuse } from '../refusal.ts';
import { unescaped } from '../text/lines.ts';
import { Pattern } from '../text/pattern.ts';
import { translate } from '../text/posix-regex.ts';

/** No pattern stands for the last one used. */
export type Address =
  | { is: 'line' | 'more'; number: number }
  | { is: 'step'; number: number; step: number }
  | { is: 'last' }
  | { is: 'match'; pattern?: Pattern };

export interface Instruction {
  from?: Address;
  to?: Address;
  isNegated: boolean;
  name: string;
  /** The text to add, the label, the exit status or the replacement. */
  text: string;
  pattern?: Pattern;
  flags?: string;
  letters?: Map<string, string>;
  /** Where a branch goes, or where a block ends. */
  target?: number;
}

export function parseScript(script: string, isExtended: boolean): Instruction[] {
  let at = 0;
  const fail = (): never =>
    refuse(
      `syntax error, or a command that is not available, near: ${script.slice(Math.max(0, at - 10), at + 10)}`,
    );

  function take(shape: RegExp): string {
    shape.lastIndex = at;
    const text = shape.exec(script)?.[0] ?? '';
    at += text.length;
    return text;
  }

  function upTo(delimiter: string, isRegex: boolean): string {
    let text = '';
    while (script[at] !== delimiter) {
      const part = (isRegex && take(/\[\^?\]?(?:\[:\w+:\]|[^\]])*\]/y)) || take(/\\?./sy) || fail();
      text += part === `\\${delimiter}` && delimiter !== '&' ? delimiter : part;
    }
    at += 1;
    return text;
  }

  function compile(source: string, flags: string): Pattern | undefined {
    if (source === '') return undefined;
    return new Pattern(
      translate(source, { isExtended, program: 'sed' }),
      /i/i.test(flags) ? 'i' : '',
    );
  }

  function address(): Address | undefined {
    const [number, step] = take(/\d+(~\d+)?/y).split('~');
    if (number && Number(step)) return { is: 'step', number: Number(number), step: Number(step) };
    if (number) return { is: 'line', number: Number(number) };
    if (take(/\+(?=\d)/y)) return { is: 'more', number: Number(take(/\d+/y)) };
    if (take(/\$/y)) return { is: 'last' };
    const delimiter = take(/\/|\\./y).at(-1);
    return delimiter
      ? { is: 'match', pattern: compile(upTo(delimiter, true), take(/I/y)) }
      : undefined;
  }

  function argumentsOf(name: string): Partial<Instruction> {
    if ('{}=dDgGhHnNpPxz'.includes(name)) return {};
    if ('qQ'.includes(name)) return { text: take(/ *\d*/y) };
    if (':btT'.includes(name)) return { text: take(/[^;\n}]*/y).trim() };
    if ('aic'.includes(name)) {
      take(/[ \t]*(\\\n?)?/y);
      return { text: unescaped(take(/(?:\\.|[^\n\\])+/sy) || fail(), (other) => other) };
    }
    if ('wWrRe'.includes(name)) refuse(`its ${name} command, which opens files, is not available.`);
    if (name !== 's' && name !== 'y') fail();
    const delimiter = take(/[^\\\n]/y) || fail();
    const [source, text] = [upTo(delimiter, name === 's'), upTo(delimiter, false)];
    const flags = take(/[gpiI\d]*/y);
    if (name === 's') return { pattern: compile(source, flags), text, flags };
    const [from = [], to = []] = [source, text].map((set) => Array.from(unescaped(set, fail)));
    if (from.length !== to.length) fail();
    return { letters: new Map(from.map((letter, index) => [letter, to[index] ?? ''])) };
  }

  const instructions: Instruction[] = [];
  const skipGap = (): string => take(/(?:[\s;]|#.*)*/y);
  for (skipGap(); at < script.length; skipGap()) {
    const from = address();
    const to = from && take(/ *, */y) ? (address() ?? fail()) : undefined;
    if (from?.is === 'more' || to?.is === 'step') fail();
    if (from?.is === 'line' && from.number === 0 && to?.is !== 'match')
      refuse('lines count from 1.');
    const isNegated = take(/[ !]*/y).includes('!');
    const name = take(/./y) || fail();
    instructions.push({ from, to, isNegated, name, text: '', ...argumentsOf(name) });
    take(/[ \t]*/y);
    if (name !== '{' && !/^$|[;\n}#]/.test(script.charAt(at))) fail();
  }
  return linked(instructions);
}

function linked(instructions: Instruction[]): Instruction[] {
  const open: Instruction[] = [];
  for (const [index, instruction] of instructions.entries()) {
    const { name, text } = instruction;
    if (name === '{') open.push(instruction);
    if (name === '}') (open.pop() ?? refuse('there is a } too many.')).target = index;
    if (!'btT'.includes(name)) continue;
    instruction.target = text
      ? instructions.findIndex((label) => label.name === ':' && label.text === text)
      : instructions.length;
    if (instruction.target < 0) refuse(`there is no label ${text}.`);
  }
  return open.length > 0 ? refuse('a { is not closed.') : instructions;
}
