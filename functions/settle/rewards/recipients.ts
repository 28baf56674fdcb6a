import { getAddressDecoder, isOffCurveAddress, type Address } from '@solana/kit';
import { readAccounts } from '../../core/chain/accounts.ts';
import { LEAST_SHARE_LAMPORTS } from '../../core/chain/fees.ts';
import { rentExempt } from '../../core/chain/pump/rent.ts';
import type { SolanaRpc } from '../../core/chain/rpc.ts';
import type { WalletView } from '../../core/chain/wallet-view.ts';
import type { Holdings } from './holdings.ts';
import { shareOut } from './shares.ts';

const ACCOUNTS_A_REQUEST = 100;

export const ownerAddress = (owner: string): Address =>
  getAddressDecoder().decode(Buffer.from(owner, 'hex'));

/** Who gets how much. What would have gone to those left out is shared among the rest. */
export async function planPayout(
  rpc: SolanaRpc,
  view: WalletView,
  total: bigint,
  held: Holdings,
): Promise<Holdings> {
  const addresses = new Map(held.keys().map((owner) => [owner, ownerAddress(owner)]));
  // No key can sign for an address off the curve: it is a pool, a curve or another program's vault.
  const isPerson = (address: Address): boolean =>
    address !== view.coin.wallet && !isOffCurveAddress(address);
  const weights = new Map([...held].filter(([owner]) => isPerson(addresses.get(owner)!)));

  const rent = rentExempt(view.accounts, 0);
  const small: { owner: string; address: Address; share: bigint }[] = [];
  for (const [owner, share] of shareOut(total, weights)) {
    if (share < LEAST_SHARE_LAMPORTS) weights.delete(owner);
    else if (share < rent) small.push({ owner, address: addresses.get(owner)!, share });
  }
  for (let start = 0; start < small.length; start += ACCOUNTS_A_REQUEST) {
    const some = small.slice(start, start + ACCOUNTS_A_REQUEST);
    const { accounts } = await readAccounts(
      rpc,
      some.map(({ address }) => address),
      view.slot,
    );
    for (const { owner, address, share } of some) {
      if ((accounts.get(address)?.lamports ?? 0n) + share < rent) weights.delete(owner);
    }
  }
  return shareOut(total, weights);
}
