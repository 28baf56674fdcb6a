import type { Revision } from '../memory/genome.ts';
import type { Memory } from '../memory/memory.ts';
import type { Note, ShownNotes } from '../memory/notes.ts';
import { joinTrusted, literal, quoted, trusted, type Trusted } from '../memory/trusted.ts';
import { ago } from '../memory/wording.ts';
import { startLineage } from '../provenance/lineage.ts';
import { show, type Desk } from './desk.ts';
import { FACT_IDS, type Facts } from './facts.ts';
import type { TickStart } from './tick-kind.ts';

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

interface Shown {
  facts: Facts;
  notes: ShownNotes;
  memories: readonly Memory[];
  genome: Revision | undefined;
}

/** A desk whose lineage is all that the briefing holds. */
export function openDesk({ id, now }: TickStart, { facts, notes, memories, genome }: Shown): Desk {
  const lineage = startLineage(now, facts.price ? ['chain', 'price'] : ['chain']);
  const desk: Desk = {
    id,
    facts,
    lineage,
    shown: new Map(),
    genomeId: genome?.id,
    notesSeen: notes.seen,
    answers: 0,
    steps: [],
    memories: [],
    retired: [],
  };
  if (genome) lineage.inherit(genome, `genome:${genome.id}`);
  for (const note of [...notes.earlier, ...notes.unread])
    lineage.inherit(note, `note:${note.number}`);
  for (const memory of memories) show(desk, memory);
  return desk;
}
