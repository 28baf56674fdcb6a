import {
  COMMIT_GENOME,
  MOST_GENOME_BYTES,
  RESEARCH_GENOME,
} from '../../functions/core/memory/genome.ts';
import { TRUSTED_MEMORY, UNTRUSTED_MEMORY } from '../../functions/core/memory/memory.ts';
import { addNote } from '../../functions/core/memory/notes.ts';
import { indexMemory } from '../../functions/core/memory/word-index.ts';
import { NO_PROVENANCE } from '../../functions/core/provenance/lineage.ts';
import { PURSE } from '../../functions/core/purse/purse.ts';
import { OUTCOMES, withOutcomes } from '../../functions/core/record/outcomes.ts';
import { publishTick } from '../../functions/core/record/tick-record.ts';
import { idKey } from '../../functions/core/store/id-key.ts';
import { HOUR_MS } from '../../functions/core/time.ts';
import { proseWriter } from './prose.ts';

const ZONES = [
  { zone: 'commit', letter: 'C', memories: TRUSTED_MEMORY, genome: COMMIT_GENOME },
  { zone: 'research', letter: 'R', memories: UNTRUSTED_MEMORY, genome: RESEARCH_GENOME },
];
/** Twelve of these fill COMMIT's budget for memory. */
const MEMORY_CHARACTERS = 250;
const TICKS_A_REVISION = 50;
const TICKS_A_NOTE = 200;

/**
 * Gives a mind `count` ticks, half of each kind, and a memory from each. All that the mind itself can
 * add to COMMIT's request is full: memory, genome and outcomes.
 */
export async function giveHistory({ store }, count) {
  const prose = proseWriter(count);
  for (let index = 0; index < count; index++) {
    const { zone, letter, memories, genome } = ZONES[index % 2];
    const id = `${letter}${2 + (index >> 1)}`;
    const at = Date.now() - (count - index) * HOUR_MS;
    const memory = { ...NO_PROVENANCE, id: `${id}.1`, at, text: prose(MEMORY_CHARACTERS) };
    const revision =
      index % TICKS_A_REVISION < 2
        ? { ...NO_PROVENANCE, id, at, text: prose(MOST_GENOME_BYTES), reason: prose(80) }
        : undefined;
    const steps = ['INTERPRETATION', 'PLAN', 'DECISION'].map((kind) => ({
      kind,
      by: 'model',
      text: prose(200),
    }));
    const counts = { calls: 2, memories: 1, moves: 0, errands: 0, posts: 0, letters: 0 };
    const costs = { costNanoUsd: 5_000_000n, heldNanoUsd: 0n };
    const record = { ...NO_PROVENANCE, ...counts, ...costs, id, zone, at, steps, revision };
    if (zone === 'research') await indexMemory(store, memory, at);
    if (index % TICKS_A_NOTE === 0) await addNote(store, prose(300), at);
    await store.transact(async (transaction) => {
      publishTick(transaction, zone, { ...record, reason: 'explore' });
      transaction.append(memories, idKey(memory.id), memory);
      if (revision) transaction.append(genome, idKey(id), revision);
    });
  }

  await store.transact(async (transaction) => {
    const [purse] = [await transaction.read(PURSE), await transaction.find(OUTCOMES)];
    const aged = (zone) => ({
      ...purse[zone],
      endedTicks: 1 + count / 2,
      notesSeen: purse.notes - 1,
    });
    transaction.write(PURSE, { ...purse, commit: aged('commit'), research: aged('research') });
    const outcomes = Array.from({ length: 20 }, (_, index) => ({
      kind: index % 2 ? 'DOUBT' : 'OBSERVATION',
      text: prose(160),
    }));
    transaction.write(OUTCOMES, { recent: withOutcomes([], outcomes, Date.now() - HOUR_MS) });
  });
}
