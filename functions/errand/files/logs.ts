import { ACCOUNT_UNITS } from '../../core/books/accounts.ts';
import { publishedEntries } from '../../core/books/ledger.ts';
import { UNTRUSTED_MEMORY } from '../../core/memory/memory.ts';
import { publishedTicks } from '../../core/record/tick-record.ts';
import type { Store } from '../../core/store/store.ts';
import { isoTime } from '../../core/time.ts';

type Log = (store: Store, month: string) => AsyncGenerator<string>;

const BASE_UNITS = { SOL: 'lamports', USD: 'nano_usd', tokens: 'token_base_units' };

/** Files that are made from the tables when a command reads them: one for each month, as `<folder>/YYYY-MM.<ending>`. */
export const MONTHLY_LOGS: { folder: string; ending: string; lines: Log }[] = [
  {
    folder: 'life',
    ending: 'csv',
    // No cell here or in the ledger can hold a comma: all are ours.
    async *lines(store, startsWith) {
      yield 'tick,kind,at,reason,calls,cost_nano_usd,held_nano_usd,moves,memories,errands';
      for await (const {
        id,
        zone,
        at,
        reason,
        calls,
        costNanoUsd,
        heldNanoUsd,
        moves,
        memories,
        errands,
      } of publishedTicks(store, { startsWith })) {
        yield [
          id,
          zone.toUpperCase(),
          isoTime(at),
          reason,
          calls,
          costNanoUsd,
          heldNanoUsd,
          moves,
          memories,
          errands,
        ].join();
      }
    },
  },
  {
    folder: 'diary',
    ending: 'jsonl',
    async *lines(store, startsWith) {
      for await (const { id, at, steps } of publishedTicks(store, { startsWith })) {
        for (const { kind, text, codes } of steps)
          yield JSON.stringify({ tick: id, at: isoTime(at), kind, text, codes });
      }
    },
  },
  {
    folder: 'ledger',
    ending: 'csv',
    async *lines(store, startsWith) {
      yield 'at,kind,tick,from,to,amount,unit';
      for await (const { at, kind, tick, transfers } of publishedEntries(store, { startsWith })) {
        for (const { from, to, amount } of transfers)
          yield [isoTime(at), kind, tick, from, to, amount, BASE_UNITS[ACCOUNT_UNITS[from]]].join();
      }
    },
  },
  {
    folder: 'memory',
    ending: 'jsonl',
    async *lines(store, startsWith) {
      for await (const memory of store.each(UNTRUSTED_MEMORY, { startsWith }))
        yield JSON.stringify({ ...memory, at: isoTime(memory.at) });
    },
  },
];

/** Each `YYYY-MM` from one time to another. */
export function monthsBetween(from: number, to: number): string[] {
  const months: string[] = [];
  for (
    const date = new Date(isoTime(from).slice(0, 7));
    date.getTime() <= to;
    date.setUTCMonth(date.getUTCMonth() + 1)
  ) {
    months.push(date.toISOString().slice(0, 7));
  }
  return months;
}
