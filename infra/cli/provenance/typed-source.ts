import { findModel } from '../../../catalog/read.ts';
import { readSource } from '../../../functions/core/provenance/sources.ts';

export function typedSource(typed: string): string {
  const source = typed.length <= 4_000 ? readSource(typed) : undefined;
  if (!source)
    throw new Error(
      `"${typed.slice(0, 80)}" is no source. Give a page's address, a site's name, a worker model's id, or note:N.`,
    );
  const isGuessedModel = source.startsWith('model:') && !/^model/i.test(typed.trim());
  if (isGuessedModel && !findModel(source.slice('model:'.length)))
    throw new Error(
      `The catalog has no model ${typed}. If you mean one that has left it, write model:${typed}.`,
    );
  return source;
}

/** A source as one word of a shell command, whatever a page's address holds. */
export const shellWord = (source: string): string =>
  `'${source.replaceAll("'", String.raw`'\''`)}'`;
