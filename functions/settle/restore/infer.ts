import type { AnyMove, Attempt, Intent } from '../../core/books/intent.ts';
import type { Coin } from '../../core/chain/pump/addresses.ts';
import type { Payee } from '../../core/mind/terms.ts';
import { lamports, most, tokenUnits } from '../../core/money.ts';
import type { Unbooked } from './unbooked.ts';

export const wasMindsOwn = ({ intentId }: Unbooked): boolean => intentId.startsWith('C');

/** What a transaction did, read from its balances, as the move and the attempt that would have done it. */
export function infer(
  found: Unbooked,
  coin: Coin,
  payees: readonly Payee[],
): { move: AnyMove; attempt: Attempt } {
  const { landing, reason, accounts, batch } = found;
  const fee = wasMindsOwn(found) ? landing.feeLamports : 0n;
  const gained =
    landing.lamportsGained(coin.wallet) + landing.lamportsGained(coin.walletWrappedSol);
  const amount = lamports(most(0n, 0n - gained - fee));
  const tokens = landing.tokensGained(coin.walletTokens);
  const recipients = accounts.filter((account) => landing.lamportsGained(account) > 0n);
  const payee = payees.find(({ address }) => recipients.length === 1 && recipients[0] === address);

  const moveOf = (): AnyMove => {
    if (reason === 'claim' || reason === 'purse_share') return { action: reason, amount };
    if (tokens < 0n) return { action: 'burn', amount: tokenUnits(0n - tokens) };
    if (tokens > 0n)
      return { action: 'buy_back', amount, burn: false, reserves: { tokens: 0n, lamports: 0n } };
    return payee && batch === 1 && wasMindsOwn(found)
      ? { action: 'pay', amount, payee }
      : { action: 'reward_holders', amount };
  };
  const attempt = {
    wireBase64: '',
    signature: landing.signature,
    lastValidBlockHeight: 0n,
    mostLamports: amount,
    sentLamports: amount,
    recipients: recipients.length,
    burnedTokens: tokenUnits(most(0n, 0n - tokens)),
    rentAccounts: [],
  };
  return { move: moveOf(), attempt };
}

const SHAPES: Partial<Record<AnyMove['action'], AnyMove['action']>> = { pay: 'reward_holders' };
const shapeOf = (action: AnyMove['action']): AnyMove['action'] => SHAPES[action] ?? action;

/** Ids are used again after a restore, so the reason and what was done must agree too. */
export function isBatchOf(intent: Intent, found: Unbooked, { action }: AnyMove): boolean {
  const due = intent.move.action === 'buy_back' && intent.batch > 1 ? 'burn' : intent.move.action;
  return (
    intent.id === found.intentId &&
    intent.batch === found.batch &&
    intent.reason === found.reason &&
    (found.landing.failed || shapeOf(due) === shapeOf(action))
  );
}
