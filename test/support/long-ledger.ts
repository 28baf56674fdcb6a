import { postEntry } from '../../functions/core/books/ledger.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { isoTime, MINUTE_MS } from '../../functions/core/time.ts';
import { connectLocal } from '../../infra/cli/platform.ts';
import { serviceOf } from './fleet.ts';

/** Each entry is two items, and a transaction has at most 100. */
const ENTRIES_AT_ONCE = 50;

/**
 * Gives a mind a past of `count` entries (an even number), a minute apart: gifts, each spent whole on
 * one call. Its balances stay as they are, so it passes its audit. Call it once a mind.
 */
export async function fillLedger(dataFolder, mint, count) {
  const platform = await connectLocal(dataFolder);
  const dynamoDb = serviceOf(dataFolder, 'dynamodb');
  const client = { send: ({ input }) => dynamoDb('TransactWriteItems', input) };
  const store = openStore({ ...platform.database, client }, mint);
  const firstAt = platform.now() - (count + 1) * MINUTE_MS;

  const post = (transaction, index) => {
    const at = firstAt + index * MINUTE_MS;
    const amount = BigInt(1_000_000 + (index >> 1));
    const [writer, kind, from, to] =
      index % 2 === 0
        ? ['keeper', 'gift', 'keeper_gift', 'research_purse']
        : ['research', 'thinking', 'research_purse', 'openrouter'];
    const key = `${isoTime(at)}/past.${index}`;
    postEntry(transaction, writer, 'purse', { key, at, kind, transfers: [{ from, to, amount }] });
  };
  for (let first = 0; first < count; first += ENTRIES_AT_ONCE) {
    await store.transact(async (transaction) => {
      for (let index = first; index < Math.min(first + ENTRIES_AT_ONCE, count); index++)
        post(transaction, index);
    });
  }
}
