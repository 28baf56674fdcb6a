import { withBooks, withEntry, type Booking, type Stamp } from '../../core/books/booking.ts';
import { bookIncome } from '../../core/books/income.ts';
import type { AnyMove } from '../../core/books/intent.ts';
import type { WalletView } from '../../core/chain/wallet-view.ts';
import type { Terms } from '../../core/mind/terms.ts';
import { lamports, least, most, tokenUnits } from '../../core/money.ts';
import { isoTime } from '../../core/time.ts';
import { applied } from '../book-attempt.ts';
import { wasMindsOwn } from './infer.ts';
import type { Unbooked } from './unbooked.ts';

const BALANCES = {
  treasury: 'treasuryLamports',
  unpriced_share: 'unpricedLamports',
  owed_to_keeper: 'owedToKeeperLamports',
} as const;
type Held = keyof typeof BALANCES;

/** Brings the books to where they can take an unbooked transaction, with no balance below zero. */
export function catchUp(
  booking: Booking,
  found: Unbooked,
  move: AnyMove,
  { view, terms, now }: { view: WalletView; terms: Terms; now: number },
): Booking {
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
  return (Object.keys(BALANCES) as Held[])
    .filter((account) => account !== payer)
    .reduce(
      (before, from) => cover(before, from, payer, spent + fee, stamp(from, 'share_priced')),
      corrected,
    );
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
