import { isStopped } from '../../core/mind/state.ts';
import { readTerms } from '../../core/mind/terms.ts';
import type { PricedCall, Quote } from '../../core/openrouter/request.ts';
import { allowanceWithin } from '../../core/purse/allowance.ts';
import { heldIn, PURSE, withAccount, withErrand, type Hold } from '../../core/purse/purse.ts';
import type { Run } from '../desk.ts';
import { readOwn } from '../lane.ts';

/** Holds money in RESEARCH's account. A model needs the errand's budget; a search does not. */
export function holdForErrand(
  run: Run,
  quote: Quote,
  purpose: 'model' | 'search',
): Promise<{ hold: Hold; call: PricedCall } | undefined> {
  return run.store.transact(async (transaction) => {
    const [{ purse, open }, terms] = await Promise.all([
      readOwn(transaction, run),
      readTerms(transaction),
    ]);
    const account = purse.research;
    const used =
      open.spentNanoUsd + heldIn(account.holds.filter(({ errand }) => errand === open.number));
    const left = purpose === 'model' ? run.errand.budgetNanoUsd - used : quote.leastNanoUsd;
    const now = Date.now();
    const allowed = allowanceWithin(
      left,
      account,
      'research',
      terms.thinking,
      quote.leastNanoUsd,
      now,
    );
    if (!account.awake || isStopped(terms, purse) || 'shortage' in allowed) return undefined;

    const call = quote.within(allowed.mostNanoUsd);
    const hold = {
      tick: 0,
      errand: open.number,
      isSearch: purpose === 'search' || undefined,
      call: open.calls + 1,
      at: now,
      amountNanoUsd: call.worstCaseNanoUsd,
    };
    transaction.write(
      PURSE,
      withErrand(withAccount(purse, 'research', { holds: [...account.holds, hold] }), open.number, {
        calls: hold.call,
      }),
    );
    return { hold, call };
  });
}
