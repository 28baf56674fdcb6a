import { createHash } from 'node:crypto';
import type { AccountName } from '../../../functions/core/books/accounts.ts';
import type { Entry } from '../../../functions/core/books/ledger.ts';

export interface Replay {
  entries: number;
  /** What came in, less what went out. A source of money is negative. */
  balance(account: AccountName): bigint;
  /** The same for the same entries in any order. */
  fingerprint: bigint;
}

/** Adds entries up as they stream by, in constant memory. */
export async function replay(...sources: AsyncIterable<Entry>[]): Promise<Replay> {
  const balances = new Map<AccountName, bigint>();
  const balance = (account: AccountName): bigint => balances.get(account) ?? 0n;
  let entries = 0;
  let fingerprint = 0n;
  for (const source of sources) {
    for await (const entry of source) {
      entries++;
      const text = JSON.stringify(entry, (_, value: unknown) =>
        typeof value === 'bigint' ? String(value) : value,
      );
      fingerprint += createHash('sha256').update(text).digest().readBigUInt64LE();
      for (const { from, to, amount } of entry.transfers) {
        balances.set(from, balance(from) - amount);
        balances.set(to, balance(to) + amount);
      }
    }
  }
  return { entries, balance, fingerprint };
}
