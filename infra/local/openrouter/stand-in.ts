import { randomUUID } from 'node:crypto';

import { findModel } from '../../../catalog/read.ts';
import type { Conversation } from '../../../functions/core/openrouter/request.ts';
import { ok, type Answer, type Call } from '../call.ts';
import { bill } from './billing.ts';
import { callsByRules } from './rules.ts';

export interface ChatRequest extends Partial<Conversation> {
  model: string;
  messages: Conversation['messages'];
  cache_control?: object;
  prompt_cache_options?: { mode: string };
  service_tier?: string;
}

const error = (code: number, message: string): Answer => ({
  status: code,
  body: { error: { code, message: `[stand-in] ${message}` } },
});

/** Speaks OpenRouter's wire format, answers by rules, and bills at the catalog's prices. It is no model. */
export async function serveStandIn({ operation, input }: Call<ChatRequest>): Promise<Answer> {
  const probed = /^models\/(.+)\/endpoints$/.exec(operation)?.[1];
  if (probed && findModel(probed))
    return ok({ data: { id: probed, endpoints: [{ provider_name: 'stand-in' }] } });
  if (operation === 'key')
    return ok({
      data: {
        label: 'stand-in',
        limit_remaining: null,
        free_model_daily_requests: { limit: 1_000, used: 0 },
      },
    });
  if (operation !== 'chat/completions') return error(404, 'Not Found');
  const model = findModel(input.model);
  if (!model) return error(400, `${input.model} is not a valid model ID`);

  const id = `gen-stand-in-${randomUUID()}`;
  const content = input.tools
    ? null
    : `[stand-in] I was given ${input.messages.at(-1)?.content?.length} characters, and rules cannot write.`;
  const calls = (input.tools ? callsByRules({ ...input, tools: input.tools }) : []).map(
    ([name, values], index) => ({
      id: `call-${input.messages.length}-${index}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(values) },
    }),
  );
  return {
    status: 200,
    headers: { 'x-generation-id': id },
    body: {
      id,
      object: 'chat.completion',
      model: model.id,
      provider: 'stand-in',
      choices: [
        {
          index: 0,
          finish_reason: content ? 'stop' : 'tool_calls',
          message: { role: 'assistant', content, tool_calls: calls },
        },
      ],
      ...bill(model, input, calls),
    },
  };
}
