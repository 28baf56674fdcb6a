import type { Answer } from '../openrouter/reply.ts';
import type { Conversation, Message } from '../openrouter/request.ts';
import type { Lineage } from '../provenance/lineage.ts';
import type { Zone } from '../purse/purse.ts';
import { runCalls } from './tool-calls.ts';
import type { ToolTable } from './tool.ts';

const NO_CALL =
  'Error: your reply held no well-formed tool call, and plain text does nothing. Call your tools.';

export interface Dialogue<InZone extends Zone, Desk, Ending> {
  /** Gets one reply, or ends the dialogue. It is what bounds the loop. */
  ask(conversation: Conversation): Promise<{ answer: Answer } | { ending: Ending }>;
  tools: ToolTable<InZone, Desk>;
  desk: Desk & { answers: number; lineage: Lineage };
  opening: readonly Message[];
  /** Whether plain words may be taken as a sign-off. */
  hasActed(): boolean;
  /** Of one reply. */
  mostCalls?: number;
  onRound?(messages: Message[]): Promise<void>;
}

/** The one loop of ticks and errands: ask the model, run its tools, and go round until something ends it. */
export async function converse<InZone extends Zone, Desk, Ending>(
  dialogue: Dialogue<InZone, Desk, Ending>,
): Promise<Ending | { how: 'finished' | 'refused' } | { how: 'unanswered' }> {
  const { tools, desk } = dialogue;
  const definitions = tools.map(({ definition }) => definition);
  const messages = [...dialogue.opening];
  const usedIds = new Set(
    messages.flatMap((message) => (message.role === 'tool' ? [message.tool_call_id] : [])),
  );
  let wasReminded = false;

  for (;;) {
    const result = await dialogue.ask({ tools: definitions, messages });
    if ('ending' in result) return result.ending;
    const { answer } = result;
    desk.answers++;
    if (answer.searchedWeb) desk.lineage.add('web');

    const isWords = answer.calls.length === 0;
    if (isWords && answer.content && dialogue.hasActed()) return { how: 'finished' };
    if (isWords && wasReminded) return { how: 'unanswered' };
    wasReminded ||= isWords;
    const round = isWords
      ? { messages: reminder(answer), ends: undefined }
      : await runCalls(answer, tools, desk, usedIds, dialogue.mostCalls);
    await dialogue.onRound?.(round.messages);
    if (round.ends) return { how: round.ends };
    messages.push(...round.messages);
  }
}

function reminder({ content }: Answer): Message[] {
  return [
    ...(content ? [{ role: 'assistant', content } as const] : []),
    { role: 'user', content: NO_CALL },
  ];
}
