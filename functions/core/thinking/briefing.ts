import type { Memory } from '../memory/memory.ts';
import type { Note, ShownNotes } from '../memory/notes.ts';
import { joinTrusted, literal, quoted, trusted, type Trusted } from '../memory/trusted.ts';
import { ago } from '../memory/wording.ts';
import type { Desk } from './desk.ts';
import { FACT_IDS, type Facts } from './facts.ts';

/** A headed list, or nothing when it has no lines. */
export function section(heading: Trusted, lines: readonly Trusted[]): Trusted[] {
  return lines.length > 0 ? [joinTrusted([trusted`# ${heading}`, ...lines], '\n')] : [];
}

export function factsSection(facts: Facts): Trusted[] {
  const lines = FACT_IDS.flatMap((id) =>
    facts[id] ? [trusted`${literal(id)}: ${facts[id]}`] : [],
  );
  return section(trusted`Facts, by id`, lines);
}

export function notesSections({ unread, earlier }: ShownNotes, now: number): Trusted[] {
  const line = ({ at, text }: Note): Trusted => trusted`- ${ago(at, now)}: ${quoted(text)}`;
  return [
    ...section(
      trusted`Notes from your keeper that an earlier tick has dealt with`,
      earlier.map(line),
    ),
    ...section(trusted`New notes from your keeper`, unread.map(line)),
  ];
}

export function openDesk(facts: Facts, notes: ShownNotes, memories: readonly Memory[]): Desk {
  return {
    facts,
    recalled: memories.map(({ text }) => text),
    sources: new Set([
      'chain',
      ...(facts.price ? ['price'] : []),
      ...[...notes.earlier, ...notes.unread].map(({ number }) => `note:${number}`),
      ...memories.map(({ id }) => `memory:${id}`),
    ]),
    answers: 0,
    steps: [],
    memories: [],
  };
}
