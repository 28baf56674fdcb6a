import type { Address } from '@solana/kit';
import { CLAIM_FEE_LAMPORTS, SHARE_FEE_LAMPORTS } from '../chain/fees.ts';
import type { WalletView } from '../chain/wallet-view.ts';
import { isStopped, isWoundDown, maySign } from '../mind/state.ts';
import type { Terms } from '../mind/terms.ts';
import { lamports } from '../money.ts';
import type { Booking } from './booking.ts';
import { bookIncome } from './income.ts';
import type { AnyMove } from './intent.ts';
import { isShort } from './treasury.ts';
import { windDownMove } from './wind-down.ts';

/** How many times its network fee a move of the platform's must be worth. */
const WORTH = { claim: 200n, wakingClaim: 20n, share: 500n };

export interface Outlook {
  booking: Booking;
  terms: Terms;
  view: WalletView;
  keeperWallet: Address | undefined;
  now: number;
}

/** The books as they will be once the waiting fees are in the wallet. */
export function afterClaim({ booking, view, terms, now }: Outlook): Booking {
  const walletLamports = lamports(view.walletLamports + view.market.waitingLamports);
  return bookIncome(booking, { ...view, walletLamports }, terms, now);
}

function isClaimDue(outlook: Outlook): boolean {
  const { view, booking } = outlook;
  const waiting = view.market.waitingLamports;
  if (view.creatorChanged || waiting < CLAIM_FEE_LAMPORTS * WORTH.wakingClaim) return false;
  if (waiting >= CLAIM_FEE_LAMPORTS * WORTH.claim) return true;
  // COMMIT's account alone, or what RESEARCH spends would decide when the treasury grows.
  return afterClaim(outlook).purse.commit.awake && !booking.purse.commit.awake;
}

/** The platform's own moves that are due, in order. They need no plan and no waking mind. */
export function choresDue(outlook: Outlook): AnyMove[] {
  const { booking, terms, view, keeperWallet, now } = outlook;
  const { books, purse } = booking;
  if (!maySign(terms, purse, now) || isShort(books)) return [];
  const chores: AnyMove[] = [];
  if (isClaimDue(outlook))
    chores.push({ action: 'claim', amount: lamports(view.market.waitingLamports) });
  if (keeperWallet && books.owedToKeeperLamports >= SHARE_FEE_LAMPORTS * WORTH.share) {
    chores.push({ action: 'purse_share', amount: books.owedToKeeperLamports });
  }
  const windingUp = terms.windDown && isWoundDown(terms, purse, now) && books.intents.length === 0;
  const last = windingUp && windDownMove(books, terms, view, now);
  // One that was put off is still in line.
  const fresh = chores.filter(
    ({ action }) => !books.intents.some(({ move }) => move.action === action),
  );
  return last ? [...fresh, last] : fresh;
}

/** Holders are counted only for a mind that could come to reward them. */
export function isSnapshotDue({ books, purse }: Booking, terms: Terms, now: number): boolean {
  const mayReward =
    purse.commit.awake &&
    !isStopped(terms, purse) &&
    terms.limits.actions.includes('reward_holders');
  // Nobody who buys after a wind-down is announced is counted until its first reward has gone out.
  const isGivingAway =
    isWoundDown(terms, purse, now) && terms.windDown?.to === 'holders' && !books.snapshots.isPinned;
  return books.snapshots.dueAt <= now && (mayReward || isGivingAway);
}
