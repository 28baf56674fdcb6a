import type { WalletView } from '../chain/wallet-view.ts';
import { isWoundDown } from '../mind/state.ts';
import type { Terms } from '../mind/terms.ts';
import { lamports, least, most, nanoUsd, shareOf, tokenUnits } from '../money.ts';
import { isoTime } from '../time.ts';
import { withBooks, withEntry, type Booking, type Stamp } from './booking.ts';
import { creditFor, creditPurse, creditRoom, lamportsForCredit } from './credit.ts';
import { bookedLamports, type SolPrice } from './treasury.ts';

/** Income is news once it adds up to a tenth of the treasury, and never while it is dust. */
const NEWS_BPS = 1_000;
const LEAST_NEWS_LAMPORTS = 10_000_000n;

/**
 * Whatever the wallet holds beyond the books is income. The view must be from after the books
 * were read, with no transaction in flight. With nothing to book, it gives `before` back.
 */
export function bookIncome(before: Booking, view: WalletView, terms: Terms, now: number): Booking {
  const stamp = (kind: Stamp['kind']): Stamp => ({
    key: `${isoTime(now)}/${view.slot}.${kind}`,
    at: now,
    kind,
  });
  const surplus = view.walletLamports - bookedLamports(before.books);
  const tokenSurplus = view.tokens - before.books.tokens;

  let booking = before;
  if (surplus > 0n) booking = splitIncome(booking, surplus, terms, stamp('income'));
  if (tokenSurplus > 0n) {
    booking = withEntry(
      withBooks(booking, { tokens: view.tokens }),
      'treasury',
      stamp('token_income'),
      [{ from: 'token_income', to: 'treasury_tokens', amount: tokenSurplus }],
    );
  }
  const price = isPurseOpen(before, terms, now) ? view.price : 'closed';
  if (booking.books.unpricedLamports > 0n && price && surplus >= 0n) {
    booking = priceShare(booking, price, terms, stamp('share_priced'));
  }

  const troubles = {
    shortfallLamports: lamports(most(0n, -surplus)),
    shortfallTokens: tokenUnits(most(0n, -tokenSurplus)),
    creatorChangedAt: view.creatorChanged ? (before.books.creatorChangedAt ?? now) : undefined,
  };
  const isSame = (Object.keys(troubles) as (keyof typeof troubles)[]).every(
    (key) => troubles[key] === before.books[key],
  );
  return booking === before && isSame
    ? before
    : withPrices(withBooks(booking, troubles), view, now);
}

/** Notes the prices of a view, for a tick that cannot read the chain itself. */
export function withPrices(
  booking: Booking,
  { slot, price, market }: WalletView,
  now: number,
): Booking {
  const { venue, reserves } = market;
  const isTrading = reserves && !market.unfit && (venue === 'curve' || venue === 'pool');
  return withBooks(booking, {
    slot,
    price: price ?? booking.books.price,
    market: isTrading ? { at: now, venue, reserves } : undefined,
  });
}

function isPurseOpen({ purse }: Booking, terms: Terms, now: number): boolean {
  return purse.haltedAt === undefined && !isWoundDown(terms, purse, now);
}

export function splitIncome(booking: Booking, income: bigint, terms: Terms, stamp: Stamp): Booking {
  const { books, purse } = booking;
  const share = isPurseOpen(booking, terms, stamp.at)
    ? shareOf(income, terms.thinking.purseShareBps)
    : 0n;
  const quiet = books.quietIncomeLamports + income;
  const isNews = quiet >= most(LEAST_NEWS_LAMPORTS, shareOf(books.treasuryLamports, NEWS_BPS));
  const split = withBooks(
    isNews ? { ...booking, purse: { ...purse, news: purse.news + 1 } } : booking,
    {
      treasuryLamports: lamports(books.treasuryLamports + income - share),
      unpricedLamports: lamports(books.unpricedLamports + share),
      incomeLamports: lamports(books.incomeLamports + income),
      quietIncomeLamports: lamports(isNews ? 0n : quiet),
    },
  );
  return withEntry(split, 'treasury', stamp, [
    { from: 'income', to: 'treasury', amount: income - share },
    { from: 'income', to: 'unpriced_share', amount: share },
  ]);
}

/** The purse gets what its 30-day cap has room for. The rest of the share goes to the treasury. */
function priceShare(
  booking: Booking,
  price: SolPrice | 'closed',
  { thinking }: Terms,
  stamp: Stamp,
): Booking {
  const { books } = booking;
  const share = books.unpricedLamports;
  const credit = nanoUsd(
    price === 'closed' ? 0n : least(creditFor(share, price), creditRoom(books, thinking, stamp.at)),
  );
  const owed = price === 'closed' ? 0n : least(share, lamportsForCredit(credit, price));
  const priced = withBooks(booking, {
    unpricedLamports: lamports(0n),
    owedToKeeperLamports: lamports(books.owedToKeeperLamports + owed),
    treasuryLamports: lamports(books.treasuryLamports + share - owed),
  });
  const entered = withEntry(priced, 'treasury', stamp, [
    { from: 'unpriced_share', to: 'owed_to_keeper', amount: owed },
    { from: 'unpriced_share', to: 'treasury', amount: share - owed },
  ]);
  return credit > 0n ? creditPurse(entered, credit, thinking, stamp) : entered;
}
