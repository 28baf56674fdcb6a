import * as z from 'zod';
import { MOST_GENOME_BYTES } from '../memory/genome.ts';
import { MOST_MEMORY_CHARACTERS, type Memory } from '../memory/memory.ts';
import { trusted, type Trusted } from '../memory/trusted.ts';
import { fingerprint } from '../memory/words.ts';
import { ownKindSchema } from '../record/step.ts';
import type { Desk } from './desk.ts';
import { wordsSchema } from './speaking-tools.ts';
import { defineTool, type ToolResult } from './tool.ts';

const MOST_MEMORIES_A_TICK = 3;
const MOST_RETIRED_A_TICK = 6;

export const REPEAT: ToolResult<Trusted> = {
  next: 'ok',
  text: trusted`You already remember that.`,
};
const NOT_SHOWN: ToolResult<Trusted> = {
  next: 'mend',
  text: trusted`Error: that is not the id of a memory that you have been shown in this tick.`,
};

export const memoryInput = z.object({
  text: wordsSchema(MOST_MEMORY_CHARACTERS),
  replaces: z.string().optional().describe('The id of a memory that this corrects'),
});

/** Stages a memory, or says why not. */
export function keep(
  desk: Desk,
  { text, replaces }: z.infer<typeof memoryInput>,
): Memory | ToolResult<Trusted> {
  const print = fingerprint(text);
  if (
    [...desk.shown.values(), ...desk.memories].some((memory) => fingerprint(memory.text) === print)
  )
    return REPEAT;
  if (desk.memories.length >= MOST_MEMORIES_A_TICK)
    return {
      next: 'ok',
      text: trusted`Not kept: a tick keeps at most ${MOST_MEMORIES_A_TICK} memories.`,
    };
  const id = `${desk.id}.${desk.memories.length + 1}`;
  if (replaces && !retire(desk, replaces, id)) return NOT_SHOWN;
  const memory = { id, at: Date.now(), text, ...desk.lineage.current() };
  desk.memories.push(memory);
  return memory;
}

function retire(desk: Desk, id: string, replacedBy?: string): boolean {
  const old = desk.shown.get(id.trim().toUpperCase());
  // A recall can show it again, and a transaction may write an item only once.
  if (!old || desk.retired.some((memory) => memory.id === old.id)) return false;
  desk.shown.delete(old.id);
  desk.retired.push({ ...old, retired: { ...desk.lineage.current(), at: Date.now(), replacedBy } });
  return true;
}

export const forget = defineTool({
  name: 'forget',
  effect: 'speaks',
  description: 'Drop a memory that is wrong or of no more use.',
  input: z.object({ id: z.string() }),
  run({ id }, desk: Desk) {
    if (desk.retired.length >= MOST_RETIRED_A_TICK)
      return { next: 'ok', text: trusted`Not forgotten: that is enough for one tick.` };
    return retire(desk, id) ? { next: 'ok', text: trusted`Forgotten.` } : NOT_SHOWN;
  },
});

export const reviseGenome = defineTool({
  name: 'revise_genome',
  effect: 'speaks',
  description:
    'Replace your standing instructions for later ticks of this kind. Rarely needed. The reason is published.',
  input: z.object({
    text: wordsSchema(MOST_GENOME_BYTES)
      .refine(
        (text) => Buffer.byteLength(text) <= MOST_GENOME_BYTES,
        `over ${MOST_GENOME_BYTES} bytes`,
      )
      .describe('All of them, as they are to be'),
    reason: wordsSchema(),
    kind: ownKindSchema.optional(),
  }),
  run({ text, reason, kind = 'PLAN' }, desk: Desk) {
    if (desk.revision)
      return { next: 'ok', text: trusted`Not revised: you have done so in this tick.` };
    desk.revision = {
      id: desk.id,
      at: Date.now(),
      text,
      reason,
      replaces: desk.genomeId,
      ...desk.lineage.current(),
    };
    desk.steps.push({ kind, by: 'model', about: 'genome', text: reason });
    return { next: 'ok', text: trusted`Revised.` };
  },
});
