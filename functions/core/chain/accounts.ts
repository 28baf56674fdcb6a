import type { Address } from '@solana/kit';
import { inTime, type SolanaRpc } from './rpc.ts';
import type { Accounts, ChainAccount } from './token.ts';

interface RpcAccount {
  lamports: bigint;
  owner: Address;
  data: readonly [string, string];
}

export function accountsFrom(
  addresses: readonly Address[],
  replies: readonly (RpcAccount | null)[],
): Accounts {
  if (replies.length !== addresses.length)
    throw new Error('The RPC node left accounts out of its reply.');
  const accounts = new Map<Address, ChainAccount>();
  for (const [index, address] of addresses.entries()) {
    const reply = replies[index];
    if (reply)
      accounts.set(address, {
        lamports: reply.lamports,
        owner: reply.owner,
        data: Buffer.from(reply.data[0], 'base64'),
      });
  }
  return accounts;
}

export function assertNoOlder(slot: bigint, leastSlot: bigint): void {
  // Not every provider's cache honours minContextSlot.
  if (slot < leastSlot)
    throw new Error(`The RPC node is at slot ${slot}, behind the books at ${leastSlot}.`);
}

/** Up to 100 accounts in one request: finalized, and no older than `leastSlot`. */
export async function readAccounts(
  rpc: SolanaRpc,
  addresses: readonly Address[],
  leastSlot = 0n,
): Promise<{ slot: bigint; accounts: Accounts }> {
  const { context, value } = await rpc
    .getMultipleAccounts(addresses, {
      commitment: 'finalized',
      encoding: 'base64',
      minContextSlot: leastSlot,
    })
    .send(inTime());
  assertNoOlder(context.slot, leastSlot);
  return { slot: context.slot, accounts: accountsFrom(addresses, value) };
}
