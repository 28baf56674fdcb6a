import { MOST_BUY_RENT_LAMPORTS } from '../chain/pump/buy.ts';
import type { WalletView } from '../chain/wallet-view.ts';
import type { Terms } from '../mind/terms.ts';
import { lamports, least, most, shareOf } from '../money.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import type { Move } from './intent.ts';
import type { Treasury } from './treasury.ts';

export const WIND_DOWN_DELAY_MS = 3 * DAY_MS;
/** Stays in the wallet, which the chain would otherwise refuse to leave short of rent. */
const WALLET_FLOOR_LAMPORTS = 1_000_000n;

const LEAST_MOVE_LAMPORTS = 10_000_000n;
/** Between two of a kind, so that a market can recover and the keeper's fees stay small. */
const GAPS_MS = { burn: DAY_MS, buy_back: HOUR_MS, reward_holders: DAY_MS };

/** The next step in giving a treasury away. Its own tokens are burned either way. */
export function windDownMove(
  books: Treasury,
  { windDown, limits }: Terms,
  { market }: WalletView,
  now: number,
): Move | undefined {
  const isDue = (action: keyof typeof GAPS_MS): boolean =>
    now - (books.lastMoves[`wind_down ${action}`] ?? 0) >= GAPS_MS[action];
  if (books.tokens >= 10n ** BigInt(books.tokenDecimals) && isDue('burn'))
    return { action: 'burn', amount: books.tokens };

  const spare = books.treasuryLamports - WALLET_FLOOR_LAMPORTS;
  // A coin that can no longer be bought must not strand its treasury.
  if (windDown?.to !== 'burn' || market.unfit || market.venue === 'none') {
    return spare >= LEAST_MOVE_LAMPORTS && isDue('reward_holders')
      ? { action: 'reward_holders', amount: lamports(spare) }
      : undefined;
  }
  const { reserves } = market;
  const budget = spare - MOST_BUY_RENT_LAMPORTS;
  if (!reserves || budget < LEAST_MOVE_LAMPORTS || !isDue('buy_back')) return undefined;
  // In slices, each within the mind's limit on price impact.
  const slice = most(LEAST_MOVE_LAMPORTS, shareOf(reserves.lamports, limits.slippageBps));
  return { action: 'buy_back', amount: lamports(least(budget, slice)), burn: true, reserves };
}
