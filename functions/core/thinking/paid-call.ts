import type { Model } from '../../../catalog/model.ts';
import { report } from '../lambda/telemetry.ts';
import type { OpenRouter } from '../openrouter/client.ts';
import type { Answer, Reply } from '../openrouter/reply.ts';
import { quoteCall, type Conversation } from '../openrouter/request.ts';
import type { Lease } from '../purse/lane.ts';
import type { StallReason } from '../purse/stalls.ts';
import type { Store } from '../store/store.ts';
import { SECOND_MS } from '../time.ts';
import type { Ending } from './ending.ts';
import { makeHeldCall } from './held-call.ts';
import { holdCall } from './hold.ts';
import type { Thrift } from './thrift.ts';

/** Kept back from the lease, to charge the call and end the tick. */
const CLOSING_MS = 20 * SECOND_MS;
/** A call that is cut off is billed in full, so none starts with less time than this. */
const SHORTEST_CALL_MS = 60 * SECOND_MS;
/** Kept back from a flex call, for the call that may have to take its place. */
const FALLBACK_MS = 90 * SECOND_MS;
const ON_ANY_TIER: ReadonlySet<StallReason> = new Set(['bad_key', 'no_credit', 'wrong_model']);

export interface Caller {
  store: Store;
  lease: Lease;
  model: Model;
  openRouter: OpenRouter | undefined;
  thrift: Thrift;
}

type Result = { answer: Answer } | { ending: Ending };

/** Holds the worst case, calls the model, and charges what it cost. A flex call and its fallback each have a hold. */
export async function paidCall(caller: Caller, conversation: Conversation): Promise<Result> {
  const { store, lease, model, openRouter, thrift } = caller;
  const { zone } = lease;
  const leftMs = lease.until - CLOSING_MS - Date.now();
  if (!openRouter) return { ending: { how: 'stalled', reason: 'bad_key' } };
  if (leftMs < SHORTEST_CALL_MS) return { ending: { how: 'ceiling' } };

  const flex = thrift.flexCallsLeft-- > 0 && leftMs - FALLBACK_MS >= SHORTEST_CALL_MS;
  const quote = quoteCall(model, conversation, { ...thrift.savingsFor(conversation), flex });
  const held = await holdCall(store, lease, quote);
  if ('ending' in held) return held;

  const reply = await makeHeldCall(store, openRouter, {
    zone,
    writer: zone,
    hold: held.hold,
    body: held.call.body,
    model,
    timeoutMs: flex ? leftMs - FALLBACK_MS : leftMs,
  });
  if (flex && 'failure' in reply.outcome && !ON_ANY_TIER.has(reply.outcome.failure.reason)) {
    thrift.flexCallsLeft = 0;
    const fallback = await paidCall(caller, conversation);
    // When the failed call's hold leaves no room for another, that failure is why the tick ends.
    if ('answer' in fallback || fallback.ending.how !== 'ceiling') return fallback;
  }
  return resultOf(reply, caller, openRouter);
}

async function resultOf(
  { outcome, generationId }: Reply,
  { lease, model }: Caller,
  openRouter: OpenRouter,
): Promise<Result> {
  if ('answer' in outcome) {
    if (lease.zone === 'research' || !outcome.answer.searchedWeb) return outcome;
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
