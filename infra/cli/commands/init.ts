import { writeFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { MOST_TEXT_BYTES } from '../../../functions/core/chain/pump/create.ts';
import { starterFile } from '../launch/starter-file.ts';
import { print, type GlobalOptions } from '../output.ts';
import { oneLine } from '../terminal.ts';

export async function init(options: GlobalOptions, file = 'mind.yaml'): Promise<void> {
  const { name: stem, ext } = parse(file);
  if (ext.toLowerCase() === '.json')
    throw new Error('JSON has no comments, so `init` writes YAML. Give a name that ends in .yaml.');
  // Named for its file, so that two files launch two minds.
  const words = stem.match(/[a-z\d]+/gi) ?? ['mind'];
  const name = words
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join(' ')
    .slice(0, MOST_TEXT_BYTES.name)
    .trim();
  const symbol = words.join('').toUpperCase().slice(0, MOST_TEXT_BYTES.symbol);

  await writeFile(file, starterFile(name, symbol), { flag: 'wx' }).catch(
    (cause: NodeJS.ErrnoException) => {
      throw cause.code === 'EEXIST'
        ? new Error(`${file} exists, and was left as it is. Give another name: minds init FILE.`)
        : new Error(`Could not write ${file}.`, { cause });
    },
  );
  print(
    options,
    { file, name, symbol },
    `Wrote ${oneLine(file)}. Edit it, and then run: minds launch ${oneLine(file)}`,
  );
}
