import { refuse } from '../refusal.ts';
import { linesWithEnds } from '../text/lines.ts';
import type { Pattern } from '../text/pattern.ts';
import type { Address, Instruction } from './parse-script.ts';
import { replacementFor } from './replacement.ts';

/** How a pass over the script ended. `again` starts over without reading a line. */
type Ending = 'print' | 'drop' | 'again';

/** Runs a script over texts as one stream. Gives an exit status if the script quit. */
export function edit(
  script: Instruction[],
  texts: string[],
  isQuiet: boolean,
  output: (text: string) => void,
): number | undefined {
  const lines = texts.flatMap(linesWithEnds);
  /** For each open range, the line where it began. */
  const openRanges = new Map<Instruction, number>(
    script
      .filter(({ from }) => from?.is === 'line' && from.number === 0)
      .map((range) => [range, 0]),
  );
  let [space, held, appended, lineNumber] = ['', '', '', 0];
  let [hasEnd, heldHasEnd, owesEnd, hasReplaced] = [true, true, false, false];
  let lastPattern: Pattern | undefined;
  let status: number | undefined;

  /** A last line without an end is printed without one, unless more follows. */
  function print(text: string, withEnd = true): void {
    output(`${owesEnd ? '\n' : ''}${text}${withEnd ? '\n' : ''}`);
    owesEnd = !withEnd;
  }

  function flush(): void {
    if (appended) print(appended.slice(0, -1));
    appended = '';
  }

  function read(): string {
    flush();
    const line = lines[lineNumber++] ?? '';
    hasEnd = line.endsWith('\n');
    hasReplaced = false;
    return hasEnd ? line.slice(0, -1) : line;
  }

  const use = (pattern: Pattern | undefined): Pattern =>
    (lastPattern = pattern ?? lastPattern ?? refuse('the pattern is empty.'));

  function isAt(address: Address): boolean {
    if (address.is === 'match') return use(address.pattern).test(space);
    if (address.is === 'last') return lineNumber === lines.length;
    if (address.is !== 'step') return lineNumber === address.number;
    return lineNumber >= address.number && (lineNumber - address.number) % address.step === 0;
  }

  function selects(instruction: Instruction): boolean {
    const { from, to } = instruction;
    if (!from || !to) return !from || isAt(from);
    const openedAt = openRanges.get(instruction);
    if (openedAt === undefined && !isAt(from)) return false;
    const start = openedAt ?? lineNumber;
    const last = to.is === 'line' ? to.number : to.is === 'more' ? start + to.number : undefined;
    const mayEnd = openedAt !== undefined || to.is === 'last';
    if (last === undefined ? mayEnd && isAt(to) : lineNumber >= last)
      openRanges.delete(instruction);
    else openRanges.set(instruction, start);
    // The range's last line may have gone by unseen.
    return openedAt !== undefined && lineNumber > (last ?? Infinity) ? selects(instruction) : true;
  }

  function substitute({ pattern, text, flags = '' }: Instruction): void {
    const first = Number(/\d+/.exec(flags)?.[0] ?? 1);
    let hasChanged = false;
    space = use(pattern).replace(space, (match, nth) => {
      if (nth < first || (nth > first && !flags.includes('g'))) return match[0];
      hasChanged = hasReplaced = true;
      return replacementFor(text, match);
    });
    if (hasChanged && flags.includes('p')) print(space, hasEnd);
  }

  function perform(instruction: Instruction): Ending | 'branch' | void {
    const { name, text, letters } = instruction;
    switch (name) {
      case 's':
        return substitute(instruction);
      case 'y':
        space = Array.from(space, (letter) => letters?.get(letter) ?? letter).join('');
        return;
      case 'p':
        return print(space, hasEnd);
      case 'P':
        return print(space.split('\n', 1)[0] ?? '', hasEnd || space.includes('\n'));
      case '=':
        return print(String(lineNumber));
      case 'i':
        return print(text);
      case 'a':
        appended += `${text}\n`;
        return;
      case 'c':
        if (instruction.isNegated || !openRanges.has(instruction)) print(text);
        return 'drop';
      case 'd':
        return 'drop';
      case 'D':
        if (!space.includes('\n')) return 'drop';
        space = space.slice(space.indexOf('\n') + 1);
        return 'again';
      case 'n':
      case 'N':
        if (lineNumber === lines.length) return 'print';
        if (name === 'n' && !isQuiet) print(space, hasEnd);
        space = name === 'n' ? read() : `${space}\n${read()}`;
        return;
      case 'q':
      case 'Q':
        status = Number(text);
        return name === 'q' ? 'print' : 'drop';
      case 'b':
        return 'branch';
      case 't':
      case 'T': {
        const branches = hasReplaced === (name === 't');
        hasReplaced = false;
        return branches ? 'branch' : undefined;
      }
      default:
        [space, held] = shuffled(name, space, held);
        // A missing line end travels with its text.
        [hasEnd, heldHasEnd] = [
          'xg'.includes(name) ? heldHasEnd : hasEnd,
          'xh'.includes(name) ? hasEnd : heldHasEnd,
        ];
    }
  }

  function pass(): Ending {
    for (let at = 0, instruction; (instruction = script[at]); at += 1) {
      const isChosen = selects(instruction) !== instruction.isNegated;
      const result = isChosen ? perform(instruction) : instruction.name === '{' && 'branch';
      if (result === 'branch') at = instruction.target ?? at;
      else if (result) return result;
    }
    return 'print';
  }

  for (let ending: Ending = 'drop'; status === undefined;) {
    if (ending !== 'again' && lineNumber === lines.length) break;
    if (ending !== 'again') space = read();
    ending = pass();
    if (ending === 'print' && !isQuiet) print(space, hasEnd);
    flush();
  }
  return status;
}

/** The pattern space and the hold space after a command that moves text between them. */
function shuffled(name: string, space: string, held: string): [string, string] {
  if (name === 'x') return [held, space];
  if (name === 'z') return ['', held];
  if (name === 'g' || name === 'G') return [name === 'g' ? held : `${space}\n${held}`, held];
  if (name === 'h' || name === 'H') return [space, name === 'h' ? space : `${held}\n${space}`];
  return [space, held];
}
