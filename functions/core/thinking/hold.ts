import { readEffectiveTerms } from '../mind/platform-pause.ts';
import { isStopped } from '../mind/state.ts';
import type { PricedCall, Quote } from '../openrouter/request.ts';
import { allowance } from '../purse/allowance.ts';
import { assertLane, LeaseLostError, type Lease } from '../purse/lane.ts';
import { PURSE, withAccount, type Hold } from '../purse/purse.ts';
import type { Store } from '../store/store.ts';
import type { Ending } from './ending.ts';

export type Held = { hold: Hold; call: PricedCall } | { ending: Ending };

/** Sets a call's worst case aside, or says why the tick can make no further call. */
export function holdCall(store: Store, lease: Lease, quote: Quote): Promise<Held> {
  return store.transact(async (transaction): Promise<Held> => {
    const [terms, purse] = await Promise.all([
      readEffectiveTerms(store, transaction),
      transaction.read(PURSE),
    ]);
    assertLane(purse, lease);
    const account = purse[lease.zone];
    const { openTick } = account;
    if (!openTick) throw new LeaseLostError(lease);
    if (isStopped(terms, purse)) return { ending: { how: 'stopped' } };
    if (openTick.calls >= terms.thinking.tickCalls) return { ending: { how: 'ceiling' } };

    const now = Date.now();
    const allowed = allowance(account, lease.zone, terms.thinking, quote.leastNanoUsd, now);
    if ('shortage' in allowed) {
      const { shortage } = allowed;
      if (shortage === 'funds')
        return { ending: { how: 'asleep', neededNanoUsd: quote.leastNanoUsd } };
      if (shortage === 'tick_ceiling' && openTick.calls > 0) return { ending: { how: 'ceiling' } };
      return { ending: { how: 'stalled', reason: shortage } };
    }

    const call = quote.within(allowed.mostNanoUsd);
    const hold = {
      tick: lease.tick,
      call: openTick.calls + 1,
      at: now,
      amountNanoUsd: call.worstCaseNanoUsd,
    };
    const change = { holds: [...account.holds, hold], openTick: { ...openTick, calls: hold.call } };
    transaction.write(PURSE, withAccount(purse, lease.zone, change));
    return { hold, call };
  });
}
