import * as z from 'zod';
import { BELIEFS, checked, type Belief } from '../core/memory/beliefs.ts';
import type { Memory } from '../core/memory/memory.ts';
import { fitting } from '../core/memory/recall.ts';
import { quoted } from '../core/memory/trusted.ts';
import { findRepeat, indexMemory, searchMemory } from '../core/memory/word-index.ts';
import { ago } from '../core/memory/wording.ts';
import { allRevocations } from '../core/provenance/revocations.ts';
import { hashOf } from '../core/provenance/sources.ts';
import { ownKindSchema } from '../core/record/step.ts';
import { show } from '../core/thinking/desk.ts';
import { keep, memoryInput, REPEAT } from '../core/thinking/memory-tools.ts';
import { defineTool, type ToolResult } from '../core/thinking/tool.ts';
import type { ResearchDesk } from './desk.ts';

const MOST_RECALLED = 4;
const RECALL_BUDGET_BYTES = 2_500;
const USUAL_KEEP_DAYS = 7;

export function memoryLine(
  { id, at, text }: Memory,
  belief: Belief | undefined,
  now: number,
): string {
  const check =
    belief &&
    `; a belief, ${belief.checkedAt === undefined ? 'never checked' : `checked ${ago(belief.checkedAt, now)}`} at ${quoted(belief.url)}`;
  return `- ${id} (${ago(at, now)}${check ?? ''}): ${quoted(text)}`;
}

export const recall = defineTool({
  name: 'recall',
  effect: 'reads_outside',
  description: 'Find your memories and old reports, however old, by a few of their words.',
  input: z.object({ words: z.string().max(200) }),
  async run({ words }, desk: ResearchDesk) {
    if (desk.recallsLeft-- <= 0)
      return { next: 'ok', text: 'You have recalled enough for one tick.' };
    const { store } = desk;
    const [revoked, stored] = await Promise.all([allRevocations(store), store.find(BELIEFS)]);
    const found = fitting(
      (await searchMemory(store, words, revoked)).slice(0, MOST_RECALLED),
      RECALL_BUDGET_BYTES,
    );
    for (const memory of found) show(desk, memory);
    const lines = found.map((memory) =>
      memoryLine(
        memory,
        stored?.beliefs.find(({ id }) => id === memory.id),
        Date.now(),
      ),
    );
    return { next: 'read', text: lines.join('\n') || 'You remember nothing with those words.' };
  },
});

export const remember = defineTool({
  name: 'remember',
  effect: 'speaks',
  description:
    'Keep one finding, in the words that you would look for it by. With check_at it is a belief, which an errand checks again when it is stale.',
  input: memoryInput.extend({
    check_at: z
      .url({ protocol: /^https?$/ })
      .max(300)
      .optional()
      .describe('The page that shows whether it is true'),
    keeps_days: z.int().min(1).max(365).optional(),
    kind: ownKindSchema
      .optional()
      .describe("A belief's correction is published, as this kind of step"),
  }),
  async run(input, desk: ResearchDesk): Promise<ToolResult<string>> {
    const { store, lineage } = desk;
    const [revoked, stored] = await Promise.all([allRevocations(store), store.find(BELIEFS)]);
    if (!input.replaces && (await findRepeat(store, input.text, revoked))) return REPEAT;
    const memory = keep(desk, input);
    if ('next' in memory) return memory;
    await indexMemory(store, memory, memory.at);

    const corrected = desk.retired.find(({ retired }) => retired?.replacedBy === memory.id);
    const old = stored?.beliefs.find(({ id }) => id === corrected?.id);
    if (old && corrected) {
      desk.steps.push({
        kind: input.kind ?? 'INTERPRETATION',
        by: 'model',
        about: 'correction',
        text: `${memory.text} (I had believed: ${corrected.text})`,
      });
    }
    const url = input.check_at ?? old?.url;
    if (url) {
      const belief = {
        id: memory.id,
        url,
        keepsDays: input.keeps_days ?? old?.keepsDays ?? USUAL_KEEP_DAYS,
        dueAt: memory.at,
      };
      // It counts as checked only if that page is really among its sources.
      const wasRead = lineage
        .current()
        .sources.some((source) => hashOf(source) === hashOf(`page:${url}`));
      desk.beliefs.push(wasRead ? checked(belief, memory.at) : belief);
    }
    return { next: 'ok', text: `Remembered as ${memory.id}.` };
  },
});
