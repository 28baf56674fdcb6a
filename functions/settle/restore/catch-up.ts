import { withBooks, withEntry, type Booking, type Stamp } from '../../core/books/booking.ts';
import { creditFor, creditPurse } from '../../core/books/credit.ts';
import { bookIncome } from '../../core/books/income.ts';
import type { AnyMove, Move } from '../../core/books/intent.ts';
import { withOutflow } from '../../core/books/outflows.ts';
import type { WalletView } from '../../core/chain/wallet-view.ts';
import type { Terms } from '../../core/mind/terms.ts';
import { lamports, least, most, tokenUnits, type NanoUsd } from '../../core/money.ts';
import { DUST_LAMPORTS } from '../../core/policy/judge.ts';
import { isoTime } from '../../core/time.ts';
import { applied } from '../book-attempt.ts';
import { wasMindsOwn } from './infer.ts';
import type { Unbooked } from './unbooked.ts';

/** In the order in which they make up for another. */
const BALANCES = {
  unpriced_share: 'unpricedLamports',
  treasury: 'treasuryLamports',
  owed_to_keeper: 'owedToKeeperLamports',
} as const;
type Held = keyof typeof BALANCES;

export interface CaughtUp {
  booking: Booking;
  /** A `fund_thinking` that was lost. The chain shows it only as more than the keeper was owed. */
  funding?: { move: Move; creditNanoUsd: NanoUsd };
}

/** Brings the books to where they can take an unbooked transaction, with no balance below zero. */
export function catchUp(
  booking: Booking,
  found: Unbooked,
  move: AnyMove,
  { view, terms, now }: { view: WalletView; terms: Terms; now: number },
): CaughtUp {
  const { landing } = found;
  const { wallet, walletTokens } = view.coin;
  const tokensBefore = tokenUnits(landing.tokensBefore(walletTokens));
  const stamp = (step: string, kind: Stamp['kind']): Stamp => ({
    key: `${isoTime(now)}/${landing.slot}.${step}`,
    at: now,
    kind,
  });

  // The income that it spent may have been lost with it.
  const then = {
    ...view,
    slot: landing.slot,
    walletLamports: lamports(landing.lamportsBefore(wallet)),
    tokens: tokensBefore,
  };
  const funded = withBooks(bookIncome(booking, then, terms, now), { slot: booking.books.slot });

  // A wake since the restore took the tokens that it bought for income.
  const mistaken = least(landing.tokensGained(walletTokens), funded.books.tokens - tokensBefore);
  const corrected = applied(funded, stamp('bought', 'token_income'), [
    { from: 'treasury_tokens', to: 'token_income', amount: most(0n, mistaken) },
  ]);

  const fee = wasMindsOwn(found) ? landing.feeLamports : 0n;
  const spent = move.action === 'burn' || move.action === 'claim' ? 0n : move.amount;
  const payer = move.action === 'purse_share' ? 'owed_to_keeper' : 'treasury';
  const covered = (Object.keys(BALANCES) as Held[])
    .filter((account) => account !== payer)
    .reduce(
      (before, from) => cover(before, from, payer, spent + fee, stamp(from, 'share_priced')),
      corrected,
    );
  return payer === 'treasury'
    ? { booking: covered }
    : withThinkingBought(corrected, covered, { view, terms }, stamp('thinking', 'credit'));
}

/** All that the keeper was paid bought thinking, so the purse gets what its books had not yet. */
function withThinkingBought(
  before: Booking,
  covered: Booking,
  { view, terms }: { view: WalletView; terms: Terms },
  stamp: Stamp,
): CaughtUp {
  const paid = lamports(covered.books.owedToKeeperLamports - before.books.owedToKeeperLamports);
  if (paid === 0n) return { booking: covered };
  const { price } = view;
  if (!price)
    throw new Error("Pyth's price of SOL is stale or unsure. Try again in a few minutes.");
  const booking = creditPurse(covered, creditFor(paid, price), terms.thinking, stamp);
  const amount = lamports(before.books.treasuryLamports - covered.books.treasuryLamports);
  if (amount < DUST_LAMPORTS) return { booking };
  const move = { action: 'fund_thinking', amount } as const;
  return {
    booking: withBooks(booking, withOutflow(booking.books, move, amount, stamp.at)),
    funding: { move, creditNanoUsd: creditFor(amount, price) },
  };
}

/** How the wallet was divided then is lost, so an account that falls short is made up from another. */
function cover(booking: Booking, from: Held, to: Held, needed: bigint, stamp: Stamp): Booking {
  const { [BALANCES[from]]: spare, [BALANCES[to]]: held } = booking.books;
  const amount = least(spare, most(0n, needed - held));
  return withBooks(withEntry(booking, 'treasury', stamp, [{ from, to, amount }]), {
    [BALANCES[from]]: lamports(spare - amount),
    [BALANCES[to]]: lamports(held + amount),
  });
}
