import { refuse } from '../refusal.ts';
import { linesOf } from '../text/lines.ts';
import type { Io } from './io.ts';
import { parseOptions } from './options.ts';

export function cut(args: string[], io: Io): void {
  const options = parseOptions(
    args,
    'd|delimiter= f|fields= c|b|characters|bytes= s|only-delimited complement output-delimiter=',
  );
  // GNU's -c counts bytes too.
  io.encoding = 'latin1';
  const isByField = options.has('f');
  if (
    isByField === options.has('c') ||
    (!isByField && (options.has('d') || options.has('output-delimiter')))
  )
    refuse('give either -f, with -d if you like, or -c.');
  const ranges = (options.last('f') ?? options.last('c') ?? '').split(',').map(parseRange);
  const delimiter = isByField ? io.encoded(options.last('d') ?? '\t') : '';
  if (isByField && delimiter.length !== 1) refuse('the delimiter must be one ASCII character.');
  const joint = io.encoded(options.last('output-delimiter') ?? delimiter);
  const isComplement = options.has('complement');
  const isKept = (_: string, index: number): boolean =>
    ranges.some(([from, to]) => index + 1 >= from && index + 1 <= to) !== isComplement;
  for (const { text } of io.inputs(options.operands)) {
    io.printLines(
      linesOf(text).flatMap((line) => {
        if (line.includes(delimiter)) return line.split(delimiter).filter(isKept).join(joint);
        return options.has('s') ? [] : line;
      }),
    );
  }
}

function parseRange(text: string): [number, number] {
  const [from = '', to = from] = text.split('-');
  const range: [number, number] = [Number(from || 1), Number(to || Infinity)];
  if (!/^(\d+-?\d*|-\d+)$/.test(text) || range[0] < 1 || range[1] < range[0])
    refuse(`${text} is not a range such as 2, 2-4 or 2-. Counting starts at 1.`);
  return range;
}
