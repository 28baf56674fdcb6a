import type { Purse } from '../core/purse/purse.ts';
import { publishNotice } from '../core/record/notices.ts';
import type { Transaction } from '../core/store/transaction.ts';
import { BRAINSTEM_VERSION } from '../core/thinking/brainstem.ts';

/** A deploy can change what every mind is told, so the first wake after one says so in public. */
export function withBrainstemAnnounced(transaction: Transaction, purse: Purse, now: number): Purse {
  if (purse.brainstem === BRAINSTEM_VERSION) return purse;
  const change = purse.brainstem ? `changed from version ${purse.brainstem} to` : 'is';
  const text = `The platform was deployed anew, and its brainstem, the instructions that no mind can rewrite, ${change} version ${BRAINSTEM_VERSION}.`;
  publishNotice(transaction, 'wake', text, now);
  return { ...purse, brainstem: BRAINSTEM_VERSION };
}
