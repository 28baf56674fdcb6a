import type { Revision } from '../memory/genome.ts';
import type { Memory } from '../memory/memory.ts';
import type { Lineage } from '../provenance/lineage.ts';
import type { Step } from '../record/step.ts';
import type { Facts } from './facts.ts';

/** What a tick works on. None of it is stored until the tick ends, and then all at once. */
export interface Desk {
  id: string;
  facts: Facts;
  lineage: Lineage;
  /** The memories that it has been shown, which alone it may correct or forget. */
  shown: Map<string, Memory>;
  /** The id of the revision that it runs on. */
  genomeId: string | undefined;
  /** The count of notes that it will have seen. */
  notesSeen: number;
  /** Model calls answered so far. */
  answers: number;
  steps: Step[];
  /** New ones, each with the provenance of the moment that it was written. */
  memories: Memory[];
  /** Old ones, marked as corrected or forgotten. */
  retired: Memory[];
  revision?: Revision;
}

export function show(desk: Pick<Desk, 'lineage' | 'shown'>, memory: Memory): void {
  desk.shown.set(memory.id, memory);
  desk.lineage.inherit(memory, `memory:${memory.id}`);
}
