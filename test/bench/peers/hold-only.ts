import { costSchema } from '../../../functions/core/openrouter/cost.ts';
import { quoteCall } from '../../../functions/core/openrouter/request.ts';
import { chargeHold, saveGenerationId } from '../../../functions/core/purse/charge.ts';
import { holdCall } from '../../../functions/core/thinking/hold.ts';

/** Holds a call's worst case, and leaves the call itself to the AI SDK. */
export async function paidCall({ store, lease, model, openRouter }, conversation) {
  const { zone } = lease;
  const { hold } = await holdCall(store, lease, quoteCall(model, conversation));
  return {
    model: openRouter(model.id, { usage: { include: true } }),
    async charge(generationId, dollars) {
      await saveGenerationId(store, zone, hold, generationId);
      const cost = costSchema.parse(dollars);
      await chargeHold(store, { zone, hold, cost, writer: zone });
    },
  };
}
