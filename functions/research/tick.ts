import { addErrand, errandRoom } from '../core/errands/send.ts';
import { UNTRUSTED_MEMORY } from '../core/memory/memory.ts';
import { PURSE } from '../core/purse/purse.ts';
import type { Step } from '../core/record/step.ts';
import { publishTick, type TickRecord } from '../core/record/tick-record.ts';
import type { Transaction } from '../core/store/transaction.ts';
import { isCutShort, type Ending } from '../core/thinking/ending.ts';
import type { TickKind } from '../core/thinking/tick-kind.ts';
import { openResearch } from './context.ts';
import type { ResearchDesk } from './desk.ts';
import { RESEARCH_TOOLS } from './tools.ts';

export function researchWith(fetcher: ResearchDesk['fetcher']): TickKind<'research', ResearchDesk> {
  return {
    zone: 'research',
    tools: RESEARCH_TOOLS,
    memory: UNTRUSTED_MEMORY,
    open: (start) => openResearch(start, fetcher),
    close: closeResearch,
  };
}

async function closeResearch(
  transaction: Transaction,
  desk: ResearchDesk,
  draft: TickRecord,
  ending: Ending,
): Promise<TickRecord> {
  const before = await transaction.read(PURSE);
  const wasRead = isCutShort(ending) ? [] : desk.reportsShown;
  const purse = {
    ...before,
    errands: before.errands.filter(({ number }) => !wasRead.includes(number)),
  };
  transaction.write(PURSE, purse);
  const sent = desk.errands.slice(0, Math.max(0, errandRoom(purse)));
  for (const errand of sent)
    await addErrand(transaction, { ...errand, askedBy: `tick:${draft.id}` }, draft.at);

  const conclusion: Step[] = desk.decision
    ? [{ kind: 'DECISION', by: 'model', text: desk.decision }]
    : [];
  const record = { ...draft, steps: [...draft.steps, ...conclusion], errands: sent.length };
  publishTick(transaction, 'research', record);
  return record;
}
