import type { Address } from '@solana/kit';
import { formatDecimal } from '../../../catalog/decimal.ts';
import type { Coin } from '../../core/chain/pump/addresses.ts';
import { takenFrom } from '../../core/chain/taken.ts';
import type { Found } from '../../core/lambda/keeper-requests.ts';
import type { Terms } from '../../core/mind/terms.ts';
import { formatSol, most } from '../../core/money.ts';
import { wasMindsOwn } from './infer.ts';
import type { Unbooked } from './unbooked.ts';

const STOLEN = 'take the seed for stolen';

export interface Known {
  coin: Coin;
  terms: Terms;
  tokenDecimals: number;
  keeperWallet: Address | undefined;
}

/** For the keeper, who has to tell our own lost moves from a thief's. */
export function examine(unbooked: Unbooked, known: Known): Found {
  const { intentId, batch, landing } = unbooked;
  const { coin, tokenDecimals } = known;
  const { lamports, gains } = takenFrom(coin, landing.changes, landing.feeLamports);
  const recipients = lamports > 0n ? gains.map(([address]) => address) : [];
  const lostTokens = most(0n, -landing.tokensGained(coin.walletTokens));
  return {
    signature: landing.signature,
    intent: intentId,
    batch,
    sentSol: formatSol(lamports),
    to: recipients[0],
    lostTokens: lostTokens > 0n ? formatDecimal(lostTokens, tokenDecimals) : undefined,
    refusal: refusalOf(unbooked, known, { lamports, recipients, lostTokens }),
  };
}

/** Some of what a copied memo can cover is nothing that the platform ever does. */
function refusalOf(
  unbooked: Unbooked,
  { coin, terms, keeperWallet }: Known,
  lost: { lamports: bigint; recipients: Address[]; lostTokens: bigint },
): string | undefined {
  const { reason, landing } = unbooked;
  if (landing.givesTokensAway(coin))
    return `It sent tokens to another account, which no move does, so ${STOLEN}.`;
  if (reason === 'claim')
    return lost.lamports > 0n || lost.lostTokens > 0n
      ? `It calls itself a claim. A claim sends nothing, so ${STOLEN}.`
      : undefined;
  if (reason === 'purse_share') {
    if (lost.lostTokens > 0n || lost.recipients.length > 1)
      return `It calls itself the purse's share, which only sends SOL to one wallet, so ${STOLEN}.`;
    return lost.recipients.some((address) => address !== keeperWallet)
      ? `It calls itself the purse's share, and that is not the keeper's wallet. If it was then, set it again, and wait five minutes for settle to take it up. If not, ${STOLEN}.`
      : undefined;
  }
  if (wasMindsOwn(unbooked)) return undefined;
  if (reason !== 'wind_down') return `Its memo names no move of the platform, so ${STOLEN}.`;
  return terms.windDown
    ? undefined
    : `It calls itself a wind-down, and none is announced. If the restore lost that, run \`minds wind-down\` again. If not, ${STOLEN}.`;
}
