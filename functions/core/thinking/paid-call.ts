import type { Model } from '../../../catalog/model.ts';
import { report } from '../lambda/telemetry.ts';
import type { OpenRouter } from '../openrouter/client.ts';
import type { Answer } from '../openrouter/reply.ts';
import { quoteCall, type Conversation } from '../openrouter/request.ts';
import type { Lease } from '../purse/lane.ts';
import type { Store } from '../store/store.ts';
import { SECOND_MS } from '../time.ts';
import type { Ending } from './ending.ts';
import { makeHeldCall } from './held-call.ts';
import { holdCall } from './hold.ts';

/** Kept back from the lease, to charge the call and end the tick. */
const CLOSING_MS = 20 * SECOND_MS;
/** A call that is cut off is billed in full, so none starts with less time than this. */
const SHORTEST_CALL_MS = 60 * SECOND_MS;

export interface Caller {
  store: Store;
  lease: Lease;
  model: Model;
  openRouter: OpenRouter | undefined;
}

/** Holds the worst case, calls the model, and charges what it cost. */
export async function paidCall(
  { store, lease, model, openRouter }: Caller,
  conversation: Conversation,
): Promise<{ answer: Answer } | { ending: Ending }> {
  const { zone } = lease;
  const timeoutMs = lease.until - CLOSING_MS - Date.now();
  if (!openRouter) return { ending: { how: 'stalled', reason: 'bad_key' } };
  if (timeoutMs < SHORTEST_CALL_MS) return { ending: { how: 'ceiling' } };
  const held = await holdCall(store, lease, quoteCall(model, conversation));
  if ('ending' in held) return held;

  const { hold, call } = held;
  const { outcome, generationId } = await makeHeldCall(store, openRouter, {
    zone,
    writer: zone,
    hold,
    body: call.body,
    model,
    timeoutMs,
  });

  if ('answer' in outcome) {
    if (zone === 'research' || !outcome.answer.searchedWeb) return outcome;
    report('WebSearchReplies', { generationId });
    return { ending: { how: 'stalled', reason: 'web_search' } };
  }
  const { failure } = outcome;
  if (failure.reason === 'wrong_model') report('WrongModelReplies', { generationId });
  // One error proves nothing, and neither does a probe that fails.
  const isGone =
    failure.reason === 'model_missing' && (await openRouter.modelStatus(model.id)) === 'gone';
  return { ending: isGone ? { how: 'halted' } : { how: 'stalled', ...failure } };
}
