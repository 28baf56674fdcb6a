import type { Address } from '@solana/kit';
import * as z from 'zod';
import { addressSchema } from './address.ts';
import { inTime, type SolanaRpc } from './rpc.ts';
import type { Accounts, ChainAccount } from './token.ts';

// Kit checks nothing of a reply, and what is read here goes into the books.
const u64Schema = z
  .bigint()
  .nonnegative()
  .lt(2n ** 64n);
const base64Schema = z
  .tuple([z.string(), z.literal('base64')])
  .transform(([text]) => Buffer.from(text, 'base64'));
const accountsSchema = z.array(
  z.object({ lamports: u64Schema, owner: addressSchema, data: base64Schema }).nullable(),
);

export function accountsFrom(addresses: readonly Address[], reply: unknown): Accounts {
  const found = accountsSchema.safeParse(reply).data;
  if (!found) throw new Error("The RPC node's reply is not a list of accounts in base64.");
  if (found.length !== addresses.length)
    throw new Error('The RPC node left accounts out of its reply.');
  const accounts = new Map<Address, ChainAccount>();
  for (const [index, address] of addresses.entries()) {
    const account = found[index];
    if (account) accounts.set(address, account);
  }
  return accounts;
}

export function assertNoOlder(slot: bigint, leastSlot: bigint): void {
  if (!u64Schema.safeParse(slot).success) throw new Error("The RPC node's reply names no slot.");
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
