import { withBooks } from '../core/books/booking.ts';
import { creditFor, creditPurse } from '../core/books/credit.ts';
import { bookIncome, withPrices } from '../core/books/income.ts';
import { hasBegun, isMindsOwn, type Intent, type Move } from '../core/books/intent.ts';
import { withOutflow } from '../core/books/outflows.ts';
import { isShort, type SolPrice } from '../core/books/treasury.ts';
import { tradingAccounts } from '../core/chain/pump/buy.ts';
import { viewWallet, type WalletView } from '../core/chain/wallet-view.ts';
import { report } from '../core/lambda/telemetry.ts';
import { isStopped, isWoundDown, maySign } from '../core/mind/state.ts';
import type { RefusalCode } from '../core/policy/codes.ts';
import { judge } from '../core/policy/judge.ts';
import { keepersRevocations } from '../core/provenance/revocations.ts';
import { OUTCOMES } from '../core/record/outcomes.ts';
import { HOUR_MS } from '../core/time.ts';
import { prepareBatch } from './batch.ts';
import { applied, stampOf } from './book-attempt.ts';
import { changeFirstIntent, type Change, type Round } from './intents.ts';
import { planReward, prepareRewardBatch } from './rewards/reward.ts';
import type { Settler } from './settler.ts';

const OLDEST_DECISION_MS = 6 * HOUR_MS;

/** Checks the first intent again, and stores its next signed transaction or its refusal. It sends nothing. */
export async function signNextBatch(settler: Settler, seen: Intent): Promise<void> {
  await changeFirstIntent(settler.store, seen, async (stale) => {
    const { intent, terms, now } = stale;
    const { move } = intent;
    if (!hasBegun(intent) && now - intent.approvedAt > OLDEST_DECISION_MS)
      return refuse(stale, ['too_old']);
    // Before the chain is read, so that a pause ends a move even while the RPC is down.
    if (!maySign(terms, stale.booking.purse, now))
      return hasBegun(intent) ? stale : refuse(stale, ['mind_not_awake']);

    const addressesOf = move.action === 'buy_back' ? tradingAccounts : undefined;
    const view = await viewWallet(settler.rpc, {
      record: settler.record,
      leastSlot: stale.booking.books.slot,
      now,
      addressesOf,
    });
    const round = {
      ...stale,
      booking: withPrices(bookIncome(stale.booking, view, terms, now), view, now),
    };
    const codes = [
      ...refusals(round, view),
      ...((await leansOnRevoked(round)) ? (['source_revoked'] as const) : []),
    ];
    if (codes.length > 0) return refuse(round, codes);

    if (move.action === 'fund_thinking' && view.price) return fundThinking(round, move, view.price);
    if (move.action === 'reward_holders' && !intent.batches)
      return planReward(settler, round, view);
    if (move.action === 'reward_holders') return prepareRewardBatch(settler, round, view);
    const attempt = await prepareBatch(settler, round, view);
    return typeof attempt === 'string'
      ? refuse(round, [attempt])
      : { ...round, intent: { ...intent, attempt } };
  });
}

/** The lists are read in the transaction, so nothing is signed once a revocation has been written. */
async function leansOnRevoked({ transaction, intent }: Round): Promise<boolean> {
  if (!isMindsOwn(intent) || hasBegun(intent)) return false;
  const [{ unpublished: tick }, revoked] = await Promise.all([
    transaction.read(OUTCOMES),
    keepersRevocations(transaction),
  ]);
  return tick !== undefined && revoked.taints(tick);
}

function refuse({ booking, intent }: Round, codes: RefusalCode[]): Change {
  if (!isMindsOwn(intent)) report('PlatformMovesRefused', { action: intent.move.action, codes });
  return { booking, intent, end: { how: 'refused', codes } };
}

function refusals({ booking, terms, intent, now }: Round, view: WalletView): RefusalCode[] {
  const { books, purse } = booking;
  if (isMindsOwn(intent) && !hasBegun(intent)) {
    // Nothing is ahead of the first intent, and its own hold is not counted against it.
    const standing = {
      ...terms,
      stopped: isStopped(terms, purse),
      books: { ...books, price: view.price },
      ahead: [],
      now,
    };
    const verdict = judge(intent.move, true, standing);
    return 'refused' in verdict ? verdict.refused : [];
  }
  if (isShort(books)) return ['books_disagree'];
  if (hasBegun(intent)) return hasLaterBatch(intent) ? [] : ['action_off'];

  // The platform's narrow rules. Each leaves a forged intent nothing to gain.
  const { action, amount } = intent.move;
  if (action === 'claim') return view.creatorChanged ? ['action_off'] : [];
  if (action === 'purse_share')
    return amount > books.owedToKeeperLamports ? ['insufficient_funds'] : [];
  if (!isWoundDown(terms, purse, now) || action === 'pay' || action === 'fund_thinking')
    return ['action_off'];
  return amount > (action === 'burn' ? books.tokens : books.treasuryLamports)
    ? ['insufficient_funds']
    : [];
}

/** Any other intent that claims to have begun is forged, to get past policy. */
function hasLaterBatch({ move, batch, batches = 0 }: Intent): boolean {
  if (move.action === 'buy_back') return move.burn && batch === 2;
  return move.action === 'reward_holders' && batch <= batches;
}

/** It moves nothing on the chain: the SOL becomes the keeper's, and leaves with the purse's share. */
function fundThinking(
  { booking, terms, intent, now }: Round,
  move: Move & { action: 'fund_thinking' },
  price: SolPrice,
): Change {
  const stamp = stampOf(intent, 'fund_thinking', now);
  const creditNanoUsd = creditFor(move.amount, price);
  const moved = applied(booking, stamp, [
    { from: 'treasury', to: 'owed_to_keeper', amount: move.amount },
  ]);
  const counted = withBooks(moved, withOutflow(moved.books, move, move.amount, now));
  return {
    booking: creditPurse(counted, creditNanoUsd, terms.thinking, stamp),
    intent,
    end: { how: 'done', creditNanoUsd },
  };
}
