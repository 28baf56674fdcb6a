import { UNTRUSTED_MEMORY } from '../core/memory/memory.ts';
import type { Step } from '../core/record/step.ts';
import { publishTick } from '../core/record/tick-record.ts';
import type { TickKind } from '../core/thinking/tick-kind.ts';
import { openResearch } from './context.ts';
import type { ResearchDesk } from './desk.ts';
import { RESEARCH_TOOLS } from './tools.ts';

export const RESEARCH: TickKind<'research', ResearchDesk> = {
  zone: 'research',
  tools: RESEARCH_TOOLS,
  memory: UNTRUSTED_MEMORY,
  open: openResearch,
  async close(transaction, { decision }, draft) {
    const conclusion: Step[] = decision ? [{ kind: 'DECISION', by: 'model', text: decision }] : [];
    const record = { ...draft, steps: [...draft.steps, ...conclusion] };
    publishTick(transaction, 'research', record);
    return record;
  },
};
