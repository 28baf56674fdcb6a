import { isoTime } from '../time.ts';
import { ACCOUNT_UNITS, formatAmount, type AccountName } from './accounts.ts';
import type { Entry, Transfer } from './ledger.ts';

type Unit = (typeof ACCOUNT_UNITS)[AccountName];

export type ShownEntry = Omit<Entry, 'at' | 'transfers'> & {
  at: string;
  transfers: (Omit<Transfer, 'amount'> & { amount: string; unit: Unit })[];
};

/** An entry in whole units, for people and for JSON. */
export function shownEntry(entry: Entry, tokenDecimals: number): ShownEntry {
  return {
    ...entry,
    at: isoTime(entry.at),
    transfers: entry.transfers.map(({ from, to, amount }) => ({
      from,
      to,
      amount: formatAmount(from, amount, tokenDecimals),
      unit: ACCOUNT_UNITS[from],
    })),
  };
}
