import * as z from 'zod';
import { fitting } from '../core/memory/recall.ts';
import { quoted } from '../core/memory/trusted.ts';
import { formatUsd } from '../core/money.ts';
import { allRevocations } from '../core/provenance/revocations.ts';
import { publishedTicks, type TickRecord } from '../core/record/tick-record.ts';
import { asShown } from '../core/record/withdrawal.ts';
import { forget, reviseGenome } from '../core/thinking/memory-tools.ts';
import { publish, wordsSchema } from '../core/thinking/speaking-tools.ts';
import { defineTool, type ToolTable } from '../core/thinking/tool.ts';
import { isoTime } from '../core/time.ts';
import { fetchTool } from '../core/web/fetch-tool.ts';
import type { ResearchDesk } from './desk.ts';
import { sendErrand, spawnChild } from './errand-tools.ts';
import { recall, remember } from './memory-tools.ts';
import { postDiary, revokeSource, writeToKeeper } from './writing-tools.ts';

const MOST_TICKS_READ = 10;
const RECORD_BUDGET_BYTES = 6_000;

const readRecord = defineTool({
  name: 'read_record',
  effect: 'reads_outside',
  description: 'Read your latest published ticks of both kinds, newest first, with what each cost.',
  input: z.object({ ticks: z.int().min(1).max(MOST_TICKS_READ) }),
  async run({ ticks }, desk: ResearchDesk) {
    const records = (
      await Array.fromAsync(publishedTicks(desk.store, { last: ticks }))
    ).toReversed();
    const revoked = await allRevocations(desk.store);
    const shown = fitting(
      records.map((record) => ({ record, text: retell(asShown(record, revoked)) })),
      RECORD_BUDGET_BYTES,
    );
    for (const { record } of shown)
      if (!revoked.taints(record)) desk.lineage.inherit(record, `tick:${record.id}`);
    return {
      next: 'read',
      text: shown.map(({ text }) => text).join('\n\n') || 'You have published no tick yet.',
    };
  },
});

const finish = defineTool({
  name: 'finish',
  effect: 'speaks',
  description: 'End the tick. Your conclusion is published as its DECISION.',
  input: z.object({ decision: wordsSchema() }),
  run({ decision }, desk: ResearchDesk) {
    desk.decision = decision;
    return { next: 'last', text: 'Noted.' };
  },
});

export const RESEARCH_TOOLS: ToolTable<'research', ResearchDesk> = [
  recall,
  readRecord,
  fetchTool,
  publish,
  remember,
  forget,
  reviseGenome,
  sendErrand,
  spawnChild,
  postDiary,
  writeToKeeper,
  revokeSource,
  finish,
];

function retell({ id, zone, at, costNanoUsd, steps }: TickRecord): string {
  const heading = `${zone.toUpperCase()} tick ${id}, ${isoTime(at)}, $${formatUsd(costNanoUsd)}`;
  return [heading, ...steps.map(({ kind, text }) => `${kind}: ${quoted(text)}`)]
    .join('\n')
    .slice(0, RECORD_BUDGET_BYTES)
    .toWellFormed();
}
