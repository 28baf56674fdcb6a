import { once } from 'node:events';
import { forTerminal, onlyOurStyles } from './terminal.ts';

export interface GlobalOptions {
  json?: boolean;
  data?: string;
  stack?: string;
}

/** JSON escapes C0 controls only. What else could drive a terminal is escaped too, which JSON reads back the same. */
export const asJson = (value: unknown): string => forTerminal(JSON.stringify(value));

/** One JSON value, or its words. */
export function print(options: GlobalOptions, value: unknown, words: string): void {
  console.log(options.json ? asJson(value) : onlyOurStyles(words));
}

export async function write(text: string): Promise<void> {
  if (!process.stdout.write(onlyOurStyles(text))) await once(process.stdout, 'drain');
}

/** A list of any length, in bounded memory. */
export async function printEach<Item>(
  options: GlobalOptions,
  items: AsyncIterable<Item> | Iterable<Item>,
  show: { json: (item: Item) => unknown[]; words: (item: Item) => string; none: string },
): Promise<void> {
  let count = 0;
  for await (const item of items) {
    for (const part of options.json ? show.json(item).map(asJson) : [show.words(item)]) {
      await write(options.json ? `${count === 0 ? '[' : ','}${part}` : `${part}\n`);
      count++;
    }
  }
  if (options.json) await write(count === 0 ? '[]\n' : ']\n');
  else if (count === 0) await write(`${show.none}\n`);
}

/** For the person at the terminal, apart from the result. */
export function remark(text: string): void {
  console.error(forTerminal(text));
}
