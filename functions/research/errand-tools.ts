import * as z from 'zod';
import { parseDecimal } from '../../catalog/decimal.ts';
import { MOST_QUESTION_CHARACTERS } from '../core/errands/errand.ts';
import { WORKERS, type ErrandMode } from '../core/errands/modes.ts';
import { formatUsd, nanoUsdSchema } from '../core/money.ts';
import { wordsSchema } from '../core/thinking/speaking-tools.ts';
import { defineTool, type ToolResult } from '../core/thinking/tool.ts';
import type { ResearchDesk } from './desk.ts';

const budgetSchema = z
  .string()
  .optional()
  .describe('Dollars, as a decimal string, that it may spend if no free model can run');

export const sendErrand = defineTool({
  name: 'send_errand',
  effect: 'speaks',
  description:
    'Hand a question to a free worker, which knows nothing that you do not tell it. Its report comes in a later tick.',
  input: z.object({
    question: wordsSchema(MOST_QUESTION_CHARACTERS),
    mode: z
      .enum(WORKERS)
      .optional()
      .describe(
        'read (default): a shell over your life log, ledger, memory and files. browse: the web. write: both, and it may change your workspace',
      ),
    budget: budgetSchema,
  }),
  run: ({ question, mode = 'read', budget }, desk: ResearchDesk) =>
    stage(desk, mode, question, budget),
});

export const spawnChild = defineTool({
  name: 'spawn_child',
  effect: 'speaks',
  description:
    'Give a prompt to a free model with no tools, to draft or sum up. Its words come in a later tick.',
  input: z.object({ prompt: wordsSchema(MOST_QUESTION_CHARACTERS), budget: budgetSchema }),
  run: ({ prompt, budget }, desk: ResearchDesk) => stage(desk, 'child', prompt, budget),
});

function stage(
  desk: ResearchDesk,
  mode: ErrandMode,
  question: string,
  budget = '0',
): ToolResult<string> {
  const budgetNanoUsd = nanoUsdSchema.safeParse(
    parseDecimal(budget.trim().replace(/^\$/, '') || '0', 9),
  ).data;
  if (budgetNanoUsd === undefined || budgetNanoUsd > desk.mostBudgetNanoUsd) {
    return {
      next: 'mend',
      text: `Error: a budget is a decimal from 0 to ${formatUsd(desk.mostBudgetNanoUsd)}. Nothing was sent.`,
    };
  }
  if (desk.errands.some((errand) => errand.question === question))
    return { next: 'ok', text: 'You have already asked that.' };
  if (desk.errands.length >= desk.errandRoom)
    return { next: 'ok', text: 'Not sent: you have as many errands out as you may.' };
  desk.errands.push({ mode, question, budgetNanoUsd, ...desk.lineage.current() });
  return { next: 'ok', text: 'It will be sent when this tick ends.' };
}
