import { MEMORY_ID } from '../../../functions/core/memory/memory.ts';
import type { Store } from '../../../functions/core/store/store.ts';
import { allMinds, findMind, forEachMind, type Mind } from '../find-mind.ts';
import { print, type GlobalOptions } from '../output.ts';
import { connect, type Platform } from '../platform.ts';
import {
  findDerived,
  isTrusted,
  revocationsOf,
  unkeyedDerived,
  type Derived,
} from '../provenance/derived.ts';
import { oneLine, styled } from '../terminal.ts';

const MOST_NODES = 200;

interface Path {
  id: string;
  text: string;
  revoked: boolean;
  /** The sources that it has, and that no item under `from` accounts for. */
  sources: string[];
  from: Path[];
  /** Items in its context that are drawn elsewhere, or past the limit. */
  also: string[];
}

export async function why(
  options: GlobalOptions & { mind?: string },
  typed: string,
): Promise<void> {
  const name = MEMORY_ID.test(typed.toUpperCase())
    ? `memory:${typed.toUpperCase()}`
    : typed.replace(
        /^([a-z]+):([a-z]?[\d.]+)$/i,
        (_, kind: string, id: string) => `${kind.toLowerCase()}:${id.toUpperCase()}`,
      );
  const { store } = await mindWith(await connect(options), options.mind, name);
  const path = await trace(store, name);
  print(options, path, pathWords(path).join('\n'));
}

/** A file's path alone names its newest version. */
async function findNamed(store: Store, name: string): Promise<Derived | undefined> {
  if (!/^(tick|errand|file):/.test(name)) return findDerived(store, name);
  let found: Derived | undefined;
  for await (const each of unkeyedDerived(store))
    if (each.name === name || each.name.startsWith(`${name}@`)) found = each.item;
  return found;
}

async function mindWith(
  platform: Platform,
  given: string | undefined,
  name: string,
): Promise<Mind> {
  const minds = given === undefined ? await allMinds(platform) : [await findMind(platform, given)];
  const having = (
    await forEachMind(minds, async (mind) => ((await findNamed(mind.store, name)) ? [mind] : []))
  ).flat();
  if (having.length > 1)
    throw new Error(
      `${having.length} minds have ${name}. Give --mind, as in --mind ${having[0]?.symbol}.`,
    );
  if (!having[0])
    throw new Error(
      `There is no "${name}". Give a memory's id, or genome:ID, diary:ID, inbox:ID, tick:ID, errand:ID, note:N or file:PATH.`,
    );
  return having[0];
}

/** Breadth first, so that each item is drawn once, at its nearest. */
async function trace(store: Store, name: string): Promise<Path> {
  const revoked = await revocationsOf(store);
  const paths = new Map<string, Path>([
    [name, { id: name, text: '', revoked: false, sources: [], from: [], also: [] }],
  ]);
  for (const path of paths.values()) {
    const item = await findNamed(store, path.id);
    if (!item) continue;
    const parents = await Promise.all(item.parents.map((parent) => findDerived(store, parent)));
    const explained = new Set(parents.flatMap((parent) => parent?.sources ?? []));
    const sources = item.sources.filter(
      (source) => !explained.has(source) && !source.startsWith('hash:'),
    );
    Object.assign(path, {
      text: item.text,
      revoked: revoked(isTrusted(path.id)).taints(item),
      sources,
    });
    for (const [index, id] of item.parents.entries()) {
      if (!parents[index] || paths.has(id) || paths.size >= MOST_NODES) path.also.push(id);
      else
        path.from.push(
          paths.set(id, { id, text: '', revoked: false, sources: [], from: [], also: [] }).get(id)!,
        );
    }
  }
  return paths.get(name)!;
}

function pathWords({ id, text, revoked, sources, from, also }: Path): string[] {
  const branches = [
    ...from.map(pathWords),
    ...also.map((other) => [styled('dim', other)]),
    ...sources.map((source) => [styled('cyan', oneLine(source))]),
  ];
  const drawn = branches.flatMap((lines, index) => {
    const [first, rest] = index === branches.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return lines.map((line, row) => (row === 0 ? first : rest) + line);
  });
  return [
    `${styled('bold', id)}${revoked ? ' (revoked)' : ''} ${oneLine(text.length > 100 ? `${text.slice(0, 100)}…` : text)}`,
    ...drawn,
  ];
}
