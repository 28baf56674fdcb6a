import type { Address, TokenBalance } from '@solana/kit';
import { least, most, sum } from '../money.ts';
import type { Coin } from './pump/addresses.ts';

/** At the highest rate that rent has had. */
const MOST_TOKEN_ACCOUNT_RENT_LAMPORTS = 2_039_280n;

/** What each account of a transaction gained or lost in SOL. The first paid the fee. */
export type Changes = ReadonlyMap<Address, bigint>;

export interface Balances {
  preBalances: readonly bigint[];
  postBalances: readonly bigint[];
  preTokenBalances?: readonly TokenBalance[];
  postTokenBalances?: readonly TokenBalance[];
  loadedAddresses?: { writable: readonly Address[]; readonly: readonly Address[] };
}

export function changesOf(named: readonly Address[], meta: Balances): Changes {
  const { writable = [], readonly = [] } = meta.loadedAddresses ?? {};
  return new Map(
    [...named, ...writable, ...readonly].map((address, index) => [
      address,
      (meta.postBalances[index] ?? 0n) - (meta.preBalances[index] ?? 0n),
    ]),
  );
}

/** What the wallet's own account gained of its token, and what all other accounts together did. */
export function tokenChanges(
  coin: Coin,
  changes: Changes,
  meta: Balances,
): { own: bigint; others: bigint } {
  const ownIndex = [...changes.keys()].indexOf(coin.walletTokens);
  const gained = (isOwn: boolean): bigint => {
    const total = (balances: readonly TokenBalance[] = []): bigint =>
      sum(
        balances
          .filter(
            ({ accountIndex, mint }) => mint === coin.mint && (accountIndex === ownIndex) === isOwn,
          )
          .map(({ uiTokenAmount }) => BigInt(uiTokenAmount.amount)),
      );
    return total(meta.postTokenBalances) - total(meta.preTokenBalances);
  };
  return { own: gained(true), others: gained(false) };
}

export interface Taken {
  lamports: bigint;
  /** The accounts not the mind's that gained SOL, the greatest gain first. */
  gains: [Address, bigint][];
}

/**
 * The SOL that a transaction took from a mind, any fee that its wallet paid included. The wallet's
 * own balance cannot tell, since fees can be claimed and sent away in one transaction.
 */
export function takenFrom(coin: Coin, changes: Changes, feeLamports: bigint): Taken {
  const { wallet, walletWrappedSol, curveFeeVault, poolFeeVault } = coin;
  const own = new Set([wallet, walletWrappedSol, curveFeeVault, poolFeeVault]);
  const changeOf = (address: Address): bigint => changes.get(address) ?? 0n;
  const gains = [...changes]
    .filter(([address, change]) => change > 0n && !own.has(address))
    .toSorted(([, a], [, b]) => Number(b - a));

  const [payer = wallet] = changes.keys();
  const payersGain = payer === wallet ? 0n : changeOf(payer);
  // What another payer put in, for the fee and for rent, was never the mind's.
  const spent = sum(gains.map(([, gain]) => gain)) + feeLamports + least(0n, payersGain);
  const lost = -changeOf(wallet) - changeOf(walletWrappedSol);
  // A claim closes the wallet's wrapped SOL, and passes that account's rent to its payer.
  const refund = least(
    payer === wallet ? 0n : payersGain + feeLamports,
    -changeOf(walletWrappedSol),
    MOST_TOKEN_ACCOUNT_RENT_LAMPORTS,
  );
  return { lamports: most(0n, most(spent, lost) - most(0n, refund)), gains };
}
