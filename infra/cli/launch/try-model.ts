import type { Model } from '../../../catalog/model.ts';
import { nanoUsd, type NanoUsd } from '../../../functions/core/money.ts';
import { readReply } from '../../../functions/core/openrouter/reply.ts';
import { quoteCall, type Conversation } from '../../../functions/core/openrouter/request.ts';
import { STALLS } from '../../../functions/core/purse/stalls.ts';
import { MINUTE_MS } from '../../../functions/core/time.ts';
import { openRouterOf } from '../openrouter.ts';
import type { Platform } from '../platform.ts';

const parameters = { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] };
const TRIAL: Conversation = {
  tools: [
    { type: 'function', function: { name: 'say', description: 'Say one word.', parameters } },
  ],
  messages: [{ role: 'user', content: 'Call the tool `say` with the word "ready".' }],
};

/** One real tool call, made as a tick would make it, before a mind is locked to the model. Gives its cost. */
export async function tryModel(platform: Platform, model: Model): Promise<NanoUsd | undefined> {
  const openRouter = await openRouterOf(platform);
  if (!openRouter)
    throw new Error(`No OpenRouter key is set on ${platform.label}. Run \`minds secrets set\`.`);
  const { body } = quoteCall(model, TRIAL).within(nanoUsd(0n));
  const { outcome, costNanoUsd } = readReply(await openRouter.chat(body, 2 * MINUTE_MS), model);

  const refuse = (why: string): Error =>
    new Error(`A trial call to ${model.id} failed, so nothing was launched: ${why}.`);
  if ('failure' in outcome) throw refuse(STALLS[outcome.failure.reason]);
  if (outcome.answer.searchedWeb)
    throw refuse("it searched the web. Turn the web plugin off in OpenRouter's settings");
  if (!outcome.answer.calls.some((call) => call.function.name === 'say'))
    throw refuse('it did not call the tool. Choose another model');
  return costNanoUsd;
}
