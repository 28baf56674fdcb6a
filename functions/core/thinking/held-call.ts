import type { Model } from '../../../catalog/model.ts';
import { logger } from '../lambda/telemetry.ts';
import type { OpenRouter } from '../openrouter/client.ts';
import { readReply, type Reply } from '../openrouter/reply.ts';
import { chargeHold, sameCall, type Charge } from '../purse/charge.ts';
import { PURSE, withAccount } from '../purse/purse.ts';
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
  // With the id on the hold, the cost can be looked up whatever becomes of this function.
  const saveId = (generationId: string): Promise<void> =>
    store.transact(async (transaction) => {
      const purse = await transaction.read(PURSE);
      const holds = purse[zone].holds.map((open) =>
        sameCall(open, hold) ? { ...open, generationId } : open,
      );
      transaction.write(PURSE, withAccount(purse, zone, { holds }));
    });

  const exchange = await openRouter.chat(call.body, call.timeoutMs, saveId);
  const reply = readReply(exchange, model);
  const { outcome, costNanoUsd: cost, generationId } = reply;
  if (cost !== undefined) await chargeHold(store, { zone, hold, cost, writer, now: Date.now() });
  else if (generationId) await saveId(generationId);
  if ('failure' in outcome)
    logger.warn('The model call failed', {
      status: exchange.status,
      reason: outcome.failure.reason,
      generationId,
    });
  return reply;
}
