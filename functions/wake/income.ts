import type { Book, Entry } from '../core/books/ledger.ts';
import { bookedLamports, type SolPrice, type Treasury } from '../core/books/treasury.ts';
import { creditRoom, lamportsForCredit, creditFor, withCredit } from '../core/books/credit.ts';
import type { WalletView } from '../core/chain/wallet-view.ts';
import type { Thinking } from '../core/mind/terms.ts';
import { lamports, least, most, nanoUsd, shareOf, type NanoUsd } from '../core/money.ts';
import { credited } from '../core/purse/pace.ts';
import { partOf, ZONES, type Purse } from '../core/purse/purse.ts';
import { isoTime } from '../core/time.ts';

/** Income is news once it adds up to a tenth of the treasury, and never while it is dust. */
const NEWS_BPS = 1_000;
const LEAST_NEWS_LAMPORTS = 10_000_000n;

export interface Booking {
  books: Treasury;
  purse: Purse;
  entries: { book: Book; entry: Entry }[];
}

/** Whatever the wallet holds beyond the books is income. With nothing to book, gives `before` back. */
export function bookIncome(
  before: Booking,
  view: WalletView,
  thinking: Thinking,
  now: number,
): Booking {
  const surplus = view.walletLamports - bookedLamports(before.books);
  const shortfallLamports = lamports(most(0n, -surplus));
  const key = (what: string): string => `${isoTime(now)}/${view.slot}.${what}`;

  let booking = before;
  if (surplus > 0n)
    booking = splitIncome(booking, surplus, thinking, { key: key('income'), at: now });
  const canSettleShare = view.price !== undefined || before.purse.haltedAt !== undefined;
  if (booking.books.unpricedLamports > 0n && canSettleShare && shortfallLamports === 0n) {
    booking = creditShare(booking, view.price, thinking, { key: key('share'), at: now });
  }
  if (booking === before && shortfallLamports === before.books.shortfallLamports) return before;
  const price = view.price ?? before.books.price;
  return { ...booking, books: { ...booking.books, shortfallLamports, slot: view.slot, price } };
}

type Stamp = Pick<Entry, 'key' | 'at'>;

function splitIncome(
  { books, purse, entries }: Booking,
  income: bigint,
  thinking: Thinking,
  stamp: Stamp,
): Booking {
  const share = purse.haltedAt === undefined ? shareOf(income, thinking.purseShareBps) : 0n;
  const quiet = books.quietIncomeLamports + income;
  const isNews = quiet >= most(LEAST_NEWS_LAMPORTS, shareOf(books.treasuryLamports, NEWS_BPS));
  const entry: Entry = {
    ...stamp,
    kind: 'income',
    transfers: [
      { from: 'income', to: 'treasury', amount: income - share },
      { from: 'income', to: 'unpriced_share', amount: share },
    ],
  };
  return {
    books: {
      ...books,
      treasuryLamports: lamports(books.treasuryLamports + income - share),
      unpricedLamports: lamports(books.unpricedLamports + share),
      incomeLamports: lamports(books.incomeLamports + income),
      quietIncomeLamports: lamports(isNews ? 0n : quiet),
    },
    purse: isNews ? { ...purse, news: purse.news + 1 } : purse,
    entries: [...entries, { book: 'treasury', entry }],
  };
}

/** The purse gets what its 30-day cap has room for. The rest of the share goes to the treasury. */
function creditShare(
  { books, purse, entries }: Booking,
  price: SolPrice | undefined,
  thinking: Thinking,
  stamp: Stamp,
): Booking {
  const share = books.unpricedLamports;
  const isOpen = price !== undefined && purse.haltedAt === undefined;
  const credit: NanoUsd = nanoUsd(
    isOpen ? least(creditFor(share, price), creditRoom(books, thinking, stamp.at)) : 0n,
  );
  const owed = isOpen ? least(share, lamportsForCredit(credit, price)) : 0n;
  const priced: Entry = {
    ...stamp,
    kind: 'share_priced',
    transfers: [
      { from: 'unpriced_share', to: 'owed_to_keeper', amount: owed },
      { from: 'unpriced_share', to: 'treasury', amount: share - owed },
    ],
  };
  const creditEntry: Entry = {
    at: stamp.at,
    key: `${stamp.key}.credit`,
    kind: 'credit',
    transfers: ZONES.map((zone) => ({
      from: 'keeper_credit',
      to: `${zone}_purse`,
      amount: partOf(credit, zone),
    })),
  };
  return {
    books: {
      ...books,
      unpricedLamports: lamports(0n),
      owedToKeeperLamports: lamports(books.owedToKeeperLamports + owed),
      treasuryLamports: lamports(books.treasuryLamports + share - owed),
      credits: withCredit(books, credit, stamp.at),
    },
    purse: {
      ...purse,
      commit: credited(purse.commit, partOf(credit, 'commit'), thinking, stamp.at),
      research: credited(purse.research, partOf(credit, 'research'), thinking, stamp.at),
    },
    entries: [
      ...entries,
      { book: 'treasury', entry: priced },
      { book: 'purse', entry: creditEntry },
    ],
  };
}
