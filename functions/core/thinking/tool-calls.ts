import { assertModestJson } from '../http/modest-json.ts';
import type { Answer } from '../openrouter/reply.ts';
import type { Message, ToolCall } from '../openrouter/request.ts';
import type { Zone } from '../purse/purse.ts';
import type { ToolResult, ToolTable } from './tool.ts';

const MOST_CALLS_A_REPLY = 16;
const MOST_ARGUMENT_CHARACTERS = 20_000;

export interface Round {
  /** The reply and its results, in a form that any host takes back as history. */
  messages: Message[];
  ends?: 'finished' | 'refused';
}

/** Runs a reply's calls in order. One that is malformed gets an error that the model can mend. */
export async function runCalls<InZone extends Zone, Desk>(
  answer: Answer,
  tools: ToolTable<InZone, Desk>,
  desk: Desk,
  usedIds: Set<string>,
  mostCalls = MOST_CALLS_A_REPLY,
): Promise<Round> {
  const calls: ToolCall[] = [];
  const results: (ToolResult<string> & { id: string })[] = [];
  for (const { id: givenId, function: asked } of answer.calls.slice(0, mostCalls + 1)) {
    // Ids repeat, within a reply and across rounds. Some hosts want exactly nine characters.
    const id =
      givenId && !usedIds.has(givenId) ? givenId : `own${String(usedIds.size).padStart(6, '0')}`;
    usedIds.add(id);
    const tool = tools.find(({ definition }) => definition.function.name === asked.name);
    const input = readArguments(asked.arguments);
    const name = /^[\w-]{1,64}$/.test(asked.name) ? asked.name : 'unknown';
    calls.push({ id, type: 'function', function: { name, arguments: input?.text ?? '{}' } });

    if (results.length === mostCalls)
      results.push({
        id,
        next: 'mend',
        text: `Error: a reply has at most ${mostCalls} calls. This one and any after it were not run.`,
      });
    else if (tool && input) results.push({ id, ...(await tool.run(input.value, desk)) });
    else {
      const names = tools.map(({ definition }) => definition.function.name).join(', ');
      const fault = tool
        ? 'the arguments are not one short JSON object'
        : `no such tool. Yours are ${names}`;
      results.push({ id, next: 'mend', text: `Error: ${fault}. Nothing was done.` });
    }
    if (results.at(-1)?.next === 'stop') break;
  }
  const some = (next: ToolResult<string>['next']): boolean =>
    results.some((result) => result.next === next);
  return {
    messages: [
      {
        role: 'assistant',
        content: answer.content,
        tool_calls: calls,
        reasoning_details: answer.reasoningDetails,
      },
      ...results.map(({ id, text }): Message => ({
        role: 'tool',
        tool_call_id: id,
        content: text,
      })),
    ],
    ends: some('stop')
      ? 'refused'
      : some('last') && !some('mend') && !some('read')
        ? 'finished'
        : undefined,
  };
}

/** Models write null for an argument that they mean to leave out. */
const withoutNulls = (_: string, value: unknown): unknown => value ?? undefined;

function readArguments(given: unknown): { text: string; value: object } | undefined {
  try {
    const text = (typeof given === 'string' ? given.trim() : JSON.stringify(given ?? {})) || '{}';
    if (text.length > MOST_ARGUMENT_CHARACTERS) return undefined;
    assertModestJson(text);
    const value: unknown = JSON.parse(text, withoutNulls);
    return value instanceof Object && !Array.isArray(value) ? { text, value } : undefined;
  } catch {
    return undefined;
  }
}
