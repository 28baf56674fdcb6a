import { isDeepStrictEqual } from 'node:util';
import { createSolanaRpcFromTransport } from '@solana/kit';
import type { Intent } from '../../core/books/intent.ts';
import { TREASURY, type Mark, type Treasury } from '../../core/books/treasury.ts';
import { report } from '../../core/lambda/telemetry.ts';
import type { Store } from '../../core/store/store.ts';
import { SECOND_MS } from '../../core/time.ts';
import type { Settler } from '../settler.ts';
import { signNextBatch } from '../sign.ts';
import { historyAfter, readIfOurs } from './unbooked.ts';

/** A long run of strangers' transactions is read over several rounds. */
const LONGEST_LOOK_MS = 20 * SECOND_MS;

/**
 * Nothing tells a function that its tables were restored, so before each signature it asks the
 * chain whether the wallet has signed anything that the books lack.
 */
export async function signOnceMatched(settler: Settler, intent: Intent): Promise<void> {
  const signer = await isMatched(settler).then(
    (matched) => matched && settler,
    // Cut off from the chain, a move can be refused for its age or a pause, and cannot be signed.
    (error: unknown) => ({
      ...settler,
      rpc: createSolanaRpcFromTransport(() => Promise.reject(error)),
    }),
  );
  if (signer) await signNextBatch(signer, intent);
}

async function isMatched(settler: Settler): Promise<boolean> {
  const { store } = settler;
  const books = await store.read(TREASURY);
  if (books.intents[0]?.attempt) return false;
  const history = await historyAfter(settler, books);
  const stopAt = Date.now() + LONGEST_LOOK_MS;

  let matchedTo: Mark | undefined;
  try {
    for (const mark of history) {
      if (matchedTo && Date.now() > stopAt) return false;
      if (await readIfOurs(settler, mark)) {
        if (await changeMatch(store, books, { unmatchedAt: Date.now() }))
          report('BooksDisagree', { unbooked: mark.signature });
        return false;
      }
      matchedTo = mark;
    }
  } finally {
    if (matchedTo) await changeMatch(store, books, { matchedTo });
  }
  return true;
}

/** No other run has signed or booked anything since the books were `seen`. */
export const isStillAt = (books: Treasury, seen: Pick<Treasury, 'matchedTo'>): boolean =>
  !books.intents[0]?.attempt && isDeepStrictEqual(books.matchedTo, seen.matchedTo);

export function changeMatch(
  store: Store,
  seen: Pick<Treasury, 'matchedTo'>,
  change: Pick<Treasury, 'matchedTo' | 'unmatchedAt'>,
): Promise<boolean> {
  return store.transact(async (transaction) => {
    const books = await transaction.read(TREASURY);
    if (!isStillAt(books, seen)) return false;
    transaction.write(TREASURY, { ...books, ...change });
    return true;
  });
}
