import type { Model } from '../../../catalog/model.ts';
import { logger } from '../lambda/telemetry.ts';
import type { OpenRouter } from '../openrouter/client.ts';
import { readReply, type Reply } from '../openrouter/reply.ts';
import { chargeHold, saveGenerationId, type Charge } from '../purse/charge.ts';
import type { Store } from '../store/store.ts';

export interface HeldCall extends Pick<Charge, 'zone' | 'hold' | 'writer'> {
  model: Model;
  body: object;
  timeoutMs: number;
}

/** Makes a call whose worst case is held, and charges what it cost. An unknown cost stays held. */
export async function makeHeldCall(
  store: Store,
  openRouter: OpenRouter,
  call: HeldCall,
): Promise<Reply> {
  const { zone, hold, writer, model } = call;
  let isIdSaved = false;
  // A reply that is paid for is not thrown away because this write failed.
  const trySaving = async (generationId: string): Promise<void> => {
    try {
      await saveGenerationId(store, zone, hold, generationId);
      isIdSaved = true;
    } catch (error) {
      logger.warn('The generation id could not be saved', { error, generationId });
    }
  };

  const exchange = await openRouter.chat(call.body, call.timeoutMs, trySaving);
  const reply = readReply(exchange, model);
  const { outcome, costNanoUsd: cost, cachedTokens, generationId } = reply;
  let isCharged = false;
  try {
    if (cost !== undefined) {
      await chargeHold(store, { zone, hold, cost, cachedTokens, writer });
      isCharged = true;
    }
  } finally {
    if (generationId && !isCharged && !isIdSaved) await trySaving(generationId);
  }
  if ('failure' in outcome)
    logger.warn('The model call failed', {
      status: exchange.status,
      reason: outcome.failure.reason,
      generationId,
    });
  return reply;
}
