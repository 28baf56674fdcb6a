import type { Model } from '../../../catalog/model.ts';
import type { Conversation } from '../openrouter/request.ts';
import { mayOfferFlex, type Savings } from '../openrouter/savings.ts';
import type { TickReason, Zone } from '../purse/purse.ts';
import type { TickStart } from './tick-kind.ts';

/** Nobody is waiting for these, and the last tick did not fail. */
const UNHURRIED: ReadonlySet<TickReason> = new Set(['explore', 'report', 'income']);

/** Which savings a tick's calls ask for. */
export interface Thrift {
  savingsFor(conversation: Conversation): Savings;
  /** Each leaves the tick a call to fall back on. */
  flexCallsLeft: number;
}

export function thriftOf(zone: Zone, model: Model, start: TickStart): Thrift {
  // COMMIT usually makes one call, and its next tick comes long after a cache has gone.
  if (zone === 'commit') return { savingsFor: () => ({ willBeRead: false }), flexCallsLeft: 0 };

  const { id, store, account, terms, reason } = start;
  const { tickCalls } = terms.thinking;
  // A write costs a quarter more and a read saves nine tenths, so it pays if one in three is read.
  const shortTicks = account.recentTicks.filter(({ calls }) => calls === 1).length;
  const tendsToGoOn = tickCalls > 1 && 3 * shortTicks <= 2 * account.recentTicks.length;
  // A hold that is still open may be a flex call that failed, and each could be charged whole.
  const isUntroubled =
    account.openTick?.calls === 0 && account.holds.every(({ errand }) => errand !== undefined);
  return {
    savingsFor: ({ messages }) => ({
      willBeRead: tendsToGoOn || messages.some(({ role }) => role === 'assistant'),
      session: `${store.mint}/${id}`,
    }),
    flexCallsLeft: isUntroubled && UNHURRIED.has(reason) && mayOfferFlex(model) ? tickCalls - 1 : 0,
  };
}
