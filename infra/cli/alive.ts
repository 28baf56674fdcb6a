import { isWoundDown } from '../../functions/core/mind/state.ts';
import { readTerms, type Terms } from '../../functions/core/mind/terms.ts';
import { PURSE, type Purse } from '../../functions/core/purse/purse.ts';
import type { Store } from '../../functions/core/store/store.ts';

/** For a command that is of use only to a mind that can think again. */
export async function readIfAlive(
  from: Pick<Store, 'read'>,
  symbol: string,
  now: number,
): Promise<{ terms: Terms; purse: Purse }> {
  const [terms, purse] = await Promise.all([readTerms(from, now), from.read(PURSE)]);
  if (isWoundDown(terms, purse, now))
    throw new Error(`${symbol} is wound down, and will never think again.`);
  return { terms, purse };
}
