import type { TickReason } from '../purse/purse.ts';

/** Why a tick ran, for whoever watches. */
export const REASON_WORDS: Record<TickReason, string> = {
  woke: 'it has just woken',
  note: 'the keeper wrote',
  income: 'new income',
  report: 'an errand reported',
  retry: 'another try',
  explore: 'time to look around',
};
