import * as z from 'zod';
import { parseDecimal } from '../../catalog/decimal.ts';
import { trusted } from '../core/memory/trusted.ts';
import { lamportsSchema, type Lamports } from '../core/money.ts';
import { publish, remember } from '../core/thinking/speaking-tools.ts';
import { defineTool, type ToolTable } from '../core/thinking/tool.ts';
import type { CommitDesk } from './desk.ts';
import { propose } from './propose.ts';

const pay = defineTool({
  name: 'pay',
  effect: 'moves_money',
  description: 'Pay SOL from the treasury to a listed payee.',
  input: z.object({
    payee: z.string().describe('A name from your list of payees'),
    amount: z.string().describe('Whole SOL as a decimal string, such as "0.25"'),
    more_moves: z.boolean().optional().describe('True keeps the tick open for another move'),
  }),
  run({ payee, amount, more_moves }, desk: CommitDesk) {
    const wanted = payee.trim().toLowerCase();
    const listed = desk.standing.limits.payees.find(({ name }) => name.toLowerCase() === wanted);
    return propose(
      desk,
      { action: 'pay', payee: listed, amountLamports: readSol(amount) },
      more_moves,
    );
  },
});

const doNothing = defineTool({
  name: 'do_nothing',
  effect: 'speaks',
  description: 'End the tick with no further move.',
  input: z.object({}),
  run: () => ({ next: 'last', text: trusted`Noted.` }),
});

export const COMMIT_TOOLS: ToolTable<'commit', CommitDesk> = [publish, remember, pay, doNothing];

function readSol(amount: string): Lamports | undefined {
  if (!/^\d{1,18}(\.\d+)?$/.test(amount.trim())) return undefined;
  return lamportsSchema.safeParse(parseDecimal(amount.trim(), 9)).data;
}
