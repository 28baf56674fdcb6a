import type { AccountName } from '../core/books/accounts.ts';
import { withBooks, withEntry, type Booking, type Stamp } from '../core/books/booking.ts';
import { splitIncome } from '../core/books/income.ts';
import {
  hasBegun,
  isMindsOwn,
  type AnyMove,
  type Attempt,
  type Intent,
} from '../core/books/intent.ts';
import type { Transfer } from '../core/books/ledger.ts';
import { withOutflow } from '../core/books/outflows.ts';
import type { Coin } from '../core/chain/pump/addresses.ts';
import { lamports, least, most, sum, tokenUnits } from '../core/money.ts';
import { isoTime } from '../core/time.ts';
import type { Landing } from './follow.ts';
import type { Change, Round } from './intents.ts';
import { withPin } from './rewards/snapshots.ts';

const MOST_SETBACKS = 5;

const SENT: Partial<Record<AnyMove['action'], [from: AccountName, to: AccountName]>> = {
  pay: ['treasury', 'payees'],
  reward_holders: ['treasury', 'holders'],
  purse_share: ['owed_to_keeper', 'keeper'],
};

export function stampOf(
  { approvedAt, id, batch, setbacks, tick }: Intent,
  kind: Stamp['kind'],
  at: number,
): Stamp {
  return {
    key: `${isoTime(approvedAt)}/${id}.${String(batch).padStart(4, '0')}.${setbacks}`,
    at,
    kind,
    tick,
  };
}

/** Books what an attempt did, and moves its intent on: to another try, its next batch, or its end. */
export function bookAttempt(
  round: Round,
  attempt: Attempt,
  fate: Landing | 'expired',
  coin: Coin,
): Change {
  const { intent: before, terms, now } = round;
  const again = { ...before, attempt: undefined, setbacks: before.setbacks + 1 };
  const isSpent = again.setbacks >= MOST_SETBACKS;
  // An expiry costs nothing, so a move that has begun never gives up over one.
  if (fate === 'expired')
    return {
      booking: round.booking,
      intent: again,
      end: isSpent && !hasBegun(before) ? { how: 'never_landed' } : undefined,
    };

  const { move } = before;
  const { signature, failed } = fate;
  const stamp = {
    ...stampOf(
      before,
      failed ? 'failed_move' : attempt.burnedTokens > 0n ? 'burn' : move.action,
      now,
    ),
    signature,
  };
  const fee: Transfer = {
    from: isMindsOwn(before) ? 'treasury' : 'fee_payer',
    to: 'network_fees',
    amount: fate.feeLamports,
  };
  const transfers = failed ? [fee] : [...effects(before, attempt, fate, coin), fee];
  const total = (...accounts: AccountName[]): bigint =>
    sum(
      transfers
        .filter(({ from, to }) => accounts.includes(to) && from !== 'fee_payer')
        .map(({ amount }) => amount),
    );

  let booking = withBooks(applied(round.booking, stamp, transfers), {
    slot: most(round.booking.books.slot, fate.slot),
    matchedTo: { signature, slot: fate.slot },
  });
  const moved = total('payees', 'holders', 'market');
  const done = {
    lamports: lamports(before.done.lamports + moved),
    tokens: tokenUnits(before.done.tokens + total('treasury_tokens')),
    recipients: before.done.recipients + (failed ? 0 : attempt.recipients),
    costs: lamports(before.done.costs + total('network_fees', 'rent')),
  };
  if (failed)
    return {
      booking,
      intent: { ...again, done },
      end: isSpent || !hasBegun(before) ? { how: 'failed', signature } : undefined,
    };

  if (move.action === 'claim') {
    const claimed = most(0n, fate.lamportsGained(coin.wallet));
    booking = splitIncome(booking, claimed, terms, {
      ...stamp,
      kind: 'income',
      key: `${stamp.key}.income`,
    });
  }
  if (isMindsOwn(before))
    booking = {
      ...booking,
      books: withOutflow(
        booking.books,
        before.move,
        move.action === 'reward_holders' ? moved : hasBegun(before) ? 0n : move.amount,
        now,
      ),
    };
  if (move.action === 'reward_holders') booking = withPin(booking, false);
  const batches = before.batches ?? (move.action === 'buy_back' && move.burn ? 2 : 1);
  const intent = { ...again, done, batch: before.batch + 1, setbacks: 0 };
  return { booking, intent, end: before.batch >= batches ? { how: 'done', signature } : undefined };
}

function effects(intent: Intent, attempt: Attempt, landing: Landing, coin: Coin): Transfer[] {
  const route = SENT[intent.move.action];
  if (route) return [{ from: route[0], to: route[1], amount: attempt.sentLamports }];
  if (attempt.burnedTokens > 0n)
    return [{ from: 'treasury_tokens', to: 'burned', amount: attempt.burnedTokens }];
  if (intent.move.action !== 'buy_back') return [];

  // A pool buy also unwraps what a stranger's claim left wrapped. That is income, and is found as such.
  // What it leaves wrapped has left the wallet, and comes back as income with the next claim.
  const unwrapped = most(0n, 0n - landing.lamportsGained(coin.walletWrappedSol));
  const lost = unwrapped - landing.lamportsGained(coin.wallet);
  const spent = most(0n, lost - (isMindsOwn(intent) ? landing.feeLamports : 0n));
  // The budget is exact, so what was spent past it is rent. Only the buy that ends a curve spends less.
  const gains = sum(
    attempt.rentAccounts.map((account) => most(0n, landing.lamportsGained(account))),
  );
  const rent = spent >= intent.move.amount ? spent - intent.move.amount : least(spent, gains);
  return [
    { from: 'treasury', to: 'market', amount: spent - rent },
    {
      from: 'market_tokens',
      to: 'treasury_tokens',
      amount: landing.tokensGained(coin.walletTokens),
    },
    { from: 'treasury', to: 'rent', amount: rent },
  ];
}

/** Enters transfers, and moves the stored balances by them. */
export function applied(booking: Booking, stamp: Stamp, transfers: Transfer[]): Booking {
  const change = (account: AccountName): bigint =>
    sum(
      transfers.map(
        ({ from, to, amount }) => (to === account ? amount : 0n) - (from === account ? amount : 0n),
      ),
    );
  const { books } = booking;
  return withBooks(withEntry(booking, 'treasury', stamp, transfers), {
    treasuryLamports: lamports(books.treasuryLamports + change('treasury')),
    owedToKeeperLamports: lamports(books.owedToKeeperLamports + change('owed_to_keeper')),
    tokens: tokenUnits(books.tokens + change('treasury_tokens')),
  });
}
