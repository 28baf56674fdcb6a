import type { Message } from '../openrouter/request.ts';
import type { Zone } from '../purse/purse.ts';
import type { Desk } from './desk.ts';
import type { Ending } from './ending.ts';
import { paidCall, type Caller } from './paid-call.ts';
import type { Opening } from './tick-kind.ts';
import { runCalls } from './tool-calls.ts';
import type { ToolTable } from './tool.ts';

const NO_CALL =
  'Error: your reply held no well-formed tool call, and plain text does nothing. Call your tools.';

/** The one loop: call the model, run its tools, and go round until something ends the tick. */
export async function converse<InZone extends Zone, OwnDesk extends Desk>(
  caller: Caller,
  tools: ToolTable<InZone, OwnDesk>,
  { instructions, briefing, desk }: Opening<InZone, OwnDesk>,
): Promise<Ending> {
  const definitions = tools.map(({ definition }) => definition);
  const messages: Message[] = [
    { role: 'system', content: instructions },
    { role: 'user', content: briefing },
  ];
  const usedIds = new Set<string>();
  let wasReminded = false;

  // Bounded by the tick's ceiling, which each hold checks.
  for (;;) {
    const result = await paidCall(caller, { tools: definitions, messages });
    if ('ending' in result) return result.ending;
    const { answer } = result;
    desk.answers++;
    if (answer.searchedWeb) desk.sources.add('web');

    if (answer.calls.length > 0) {
      const round = await runCalls(answer, tools, desk, usedIds);
      if (round.ends) return { how: round.ends };
      messages.push(...round.messages);
      continue;
    }
    // Words after its calls are a sign-off. Words in their place get one reminder.
    if (wasReminded || (answer.content && desk.steps.length > 0)) return { how: 'finished' };
    wasReminded = true;
    if (answer.content) messages.push({ role: 'assistant', content: answer.content });
    messages.push({ role: 'user', content: NO_CALL });
  }
}
