import { expect, test } from 'vitest';
import { newIntent } from '../../../functions/core/books/intent.ts';
import { emptyTreasury } from '../../../functions/core/books/treasury.ts';
import { emptyPurse } from '../../../functions/core/purse/purse.ts';
import { bookAttempt } from '../../../functions/settle/book-attempt.ts';

test('what a pool buy leaves wrapped has left the books, as it has left the wallet', () => {
  const move = {
    action: 'buy_back',
    amount: 1_000n,
    burn: false,
    reserves: { tokens: 1n, lamports: 1n },
  };
  const intent = newIntent({ id: 'C1-1', tick: 'C1', approvedAt: 0, move, reason: '' });
  const books = { ...emptyTreasury(6), treasuryLamports: 5_000n };
  const landing = {
    signature: 's',
    slot: 1n,
    feeLamports: 10n,
    failed: false,
    lamportsGained: (account) => ({ wallet: -1_010n, wrapped: 1n })[account],
    tokensGained: () => 7n,
  };

  const { booking } = bookAttempt(
    { booking: { books, purse: emptyPurse(), entries: [] }, intent, now: 0 },
    { burnedTokens: 0n, recipients: 0, rentAccounts: [] },
    landing,
    { wallet: 'wallet', walletWrappedSol: 'wrapped' },
  );

  expect(booking.books.treasuryLamports).toBe(3_990n);
});
