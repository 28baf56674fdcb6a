import * as z from 'zod';
import { parseDecimal } from '../../catalog/decimal.ts';
import { trusted, type Trusted } from '../core/memory/trusted.ts';
import type { Action } from '../core/mind/terms.ts';
import type { Proposal } from '../core/policy/judge.ts';
import { forget, keep, memoryInput, reviseGenome } from '../core/thinking/memory-tools.ts';
import { publish } from '../core/thinking/speaking-tools.ts';
import { defineTool, type Tool, type ToolTable } from '../core/thinking/tool.ts';
import type { CommitDesk } from './desk.ts';
import { propose } from './propose.ts';

const inUnits = (
  unit: string,
): { amount: z.ZodString; more_moves: z.ZodOptional<z.ZodBoolean> } => ({
  amount: z.string().describe(`Whole ${unit}, as a decimal string`),
  more_moves: z.boolean().optional(),
});

/** The model gives whole units, and the platform converts them. */
function moneyTool<Input extends { amount: string; more_moves?: boolean }>(
  action: Action,
  description: string,
  input: z.ZodType<Input>,
  details?: (input: Input, desk: CommitDesk) => Omit<Proposal, 'action' | 'amount'>,
): Tool<'moves_money', CommitDesk, Trusted> {
  return defineTool({
    name: action,
    effect: 'moves_money',
    description,
    input,
    run(given, desk: CommitDesk) {
      const text = given.amount.trim();
      const decimals = action === 'burn' ? desk.standing.books.tokenDecimals : 9;
      const amount = /^\d{1,20}(\.\d+)?$/.test(text) ? parseDecimal(text, decimals) : undefined;
      return propose(desk, { action, amount, ...details?.(given, desk) }, given.more_moves);
    },
  });
}

export const COMMIT_TOOLS: ToolTable<'commit', CommitDesk> = [
  publish,
  defineTool({
    name: 'remember',
    effect: 'speaks',
    description:
      'Keep one lesson or commitment for later COMMIT ticks. Never a figure that the facts give you.',
    input: memoryInput,
    run(input, desk: CommitDesk) {
      const kept = keep(desk, input);
      return 'next' in kept ? kept : { next: 'ok', text: trusted`Remembered.` };
    },
  }),
  forget,
  reviseGenome,
  moneyTool(
    'buy_back',
    'Spend SOL to buy your own token on the market, and burn or keep what you get.',
    z.object({ ...inUnits('SOL'), tokens: z.enum(['burn', 'keep']) }),
    ({ tokens }, { standing }) => ({
      burn: tokens === 'burn',
      reserves: standing.books.market?.reserves,
    }),
  ),
  moneyTool('burn', 'Destroy tokens that the treasury holds.', z.object(inUnits('tokens'))),
  moneyTool(
    'reward_holders',
    'Share SOL among your holders, in proportion to what they have held for some time.',
    z.object(inUnits('SOL')),
  ),
  moneyTool(
    'pay',
    'Pay SOL to a listed payee.',
    z.object({ payee: z.string().describe('A name from your list'), ...inUnits('SOL') }),
    ({ payee }, { standing }) => ({
      payee: standing.limits.payees.find(
        ({ name }) => name.toLowerCase() === payee.trim().toLowerCase(),
      ),
    }),
  ),
  moneyTool(
    'fund_thinking',
    'Turn treasury SOL into money to think with.',
    z.object(inUnits('SOL')),
  ),
  defineTool({
    name: 'do_nothing',
    effect: 'speaks',
    description: 'End the tick with no further move.',
    input: z.object({}),
    run: () => ({ next: 'last', text: trusted`Noted.` }),
  }),
];
