import { createInterface } from 'node:readline/promises';

export async function confirm(question: string): Promise<void> {
  if (!process.stdin.isTTY)
    throw new Error('There is no terminal to ask in, so nothing was done. Give --yes to go ahead.');
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  if (!/^y(es)?$/i.test((await terminal.question(`${question} [y/N] `)).trim()))
    throw new Error('Nothing was done.');
}
