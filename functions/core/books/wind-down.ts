import { MOST_BUY_RENT_LAMPORTS } from '../chain/pump/buy.ts';
import type { WalletView } from '../chain/wallet-view.ts';
import type { Terms } from '../mind/terms.ts';
import { lamports, least, shareOf } from '../money.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import type { Move } from './intent.ts';
import type { Treasury } from './treasury.ts';

export const WIND_DOWN_DELAY_MS = 3 * DAY_MS;
/** Stays in the wallet, which the chain would otherwise refuse to leave short of rent. */
const WALLET_FLOOR_LAMPORTS = 1_000_000n;

const LEAST_MOVE_LAMPORTS = 10_000_000n;
/** Between two of a kind, so that a market can recover and the keeper's fees stay small. */
const WIND_DOWN_GAP_MS = { buy_back: HOUR_MS, reward_holders: DAY_MS };

/** The next step in giving a treasury away. Its own tokens are burned either way. */
export function windDownMove(
  books: Treasury,
  { windDown, limits }: Terms,
  { market }: WalletView,
  now: number,
): Move | undefined {
  if (books.tokens >= 10n ** BigInt(books.tokenDecimals))
    return { action: 'burn', amount: books.tokens };
  const action = windDown?.to === 'burn' ? 'buy_back' : 'reward_holders';
  if (now - (books.lastMoves[`wind_down ${action}`] ?? 0) < WIND_DOWN_GAP_MS[action])
    return undefined;

  const spare = books.treasuryLamports - WALLET_FLOOR_LAMPORTS;
  if (action === 'reward_holders')
    return spare >= LEAST_MOVE_LAMPORTS ? { action, amount: lamports(spare) } : undefined;
  const { reserves } = market;
  if (!reserves || market.unfit || spare - MOST_BUY_RENT_LAMPORTS < LEAST_MOVE_LAMPORTS)
    return undefined;
  // In slices, each within the mind's limit on price impact.
  const amount = lamports(
    least(spare - MOST_BUY_RENT_LAMPORTS, shareOf(reserves.lamports, limits.slippageBps)),
  );
  return { action, amount, burn: true, reserves };
}
