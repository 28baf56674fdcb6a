import type { Address } from '@solana/kit';
import type { SolPrice } from '../books/treasury.ts';
import { lamports, type Lamports } from '../money.ts';
import { decodeSolPrice, PYTH_SOL_USD } from './pyth.ts';
import { inTime, type SolanaRpc } from './rpc.ts';

export interface WalletView {
  slot: bigint;
  walletLamports: Lamports;
  price: SolPrice | undefined;
}

/** The wallet and SOL's price in one request: finalized, and no older than `leastSlot`. */
export async function viewWallet(
  rpc: SolanaRpc,
  wallet: Address,
  leastSlot: bigint,
  now: number,
): Promise<WalletView> {
  const { context, value } = await rpc
    .getMultipleAccounts([wallet, PYTH_SOL_USD], {
      commitment: 'finalized',
      encoding: 'base64',
      minContextSlot: leastSlot,
    })
    .send(inTime());
  // Not every provider's cache honours minContextSlot.
  if (context.slot < leastSlot)
    throw new Error(`The RPC node is at slot ${context.slot}, behind the books at ${leastSlot}.`);
  const [account, pyth] = value;
  if (account === undefined) throw new Error('The RPC node left the wallet out of its reply.');
  return {
    slot: context.slot,
    walletLamports: lamports(account?.lamports ?? 0n),
    price: pyth ? decodeSolPrice(pyth.owner, Buffer.from(pyth.data[0], 'base64'), now) : undefined,
  };
}
