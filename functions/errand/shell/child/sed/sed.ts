import { MOST_TEXT_LENGTH } from '../../limits.ts';
import { refuse } from '../refusal.ts';
import type { Io } from '../tools/io.ts';
import { parseOptions } from '../tools/options.ts';
import { edit } from './edit.ts';
import { parseScript } from './parse-script.ts';

export function sed(args: string[], io: Io): void {
  if (args.some((arg) => /^(-[nErs]*i.|--in-place=)/.test(arg)))
    refuse('-i stands alone. It needs no backup, since every version is kept.');
  const options = parseOptions(
    args,
    'n|quiet|silent E|r|regexp-extended e|expression= s|separate i|in-place',
  );
  const operands = [...options.operands];
  const source = options.has('e') ? options.all('e').join('\n') : operands.shift();
  const script = parseScript(source ?? refuse("give a script, such as '1,5p'."), options.has('E'));
  const isInPlace = options.has('i');
  if (isInPlace && operands.length === 0) refuse('-i needs a file.');
  const inputs = [...io.inputs(operands, 2)];
  for (const stream of isInPlace || options.has('s') ? inputs.map((input) => [input]) : [inputs]) {
    let edited = '';
    const status = edit(
      script,
      stream.map(({ text }) => text),
      options.has('n'),
      (text) => {
        edited += text;
        if (edited.length > MOST_TEXT_LENGTH) refuse('its output is too large.');
      },
    );
    if (isInPlace) io.tree.write(io.resolve(stream[0]?.name ?? ''), Buffer.from(edited));
    else io.print(edited);
    if (status) io.status = status;
    if (status !== undefined) return;
  }
}
