import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';

/** UTF-8 text, less any byte order mark. Nothing past the limit is read. */
export async function readTextFile(path: string, mostBytes: number): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: mostBytes })).catch((cause: unknown) => {
    throw new Error(`Could not read ${path}.`, { cause });
  });
  if (bytes.length > mostBytes) throw new Error(`${path} is over the limit of ${mostBytes} bytes.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}
