import { LEGACY_MEMO_PROGRAM_ADDRESS_V3 } from '@solana-program/memo';
import { getCompiledTransactionMessageDecoder, getTransactionDecoder } from '@solana/kit';
import type { Address, Signature } from '@solana/kit';
import { inTime, type SolanaRpc } from './rpc.ts';

/** Settle asks before every signature, and nearly always needs only the newest. */
const PAGE_SIZES = { first: 10, later: 1_000 };

export interface Wire {
  /** Without those from lookup tables, which follow them. */
  accounts: readonly Address[];
  signers: readonly Address[];
  /** Outside text, unless one of the signers is ours. */
  memos: string[];
}

export function readWire(wireBase64: string): Wire {
  const { messageBytes } = getTransactionDecoder().decode(Buffer.from(wireBase64, 'base64'));
  const message = getCompiledTransactionMessageDecoder().decode(messageBytes);
  const { staticAccounts: accounts, header } = message;
  // The platform signs version 0 alone, so a later form holds no memo of ours.
  const instructions = 'instructions' in message ? message.instructions : [];
  return {
    accounts,
    signers: accounts.slice(0, header.numSignerAccounts),
    memos: instructions
      .filter((each) => accounts[each.programAddressIndex] === LEGACY_MEMO_PROGRAM_ADDRESS_V3)
      .map(({ data = [] }) => Buffer.from(data).toString()),
  };
}

/** The final transactions that name an address, newest first. Anyone can add to them. */
export async function* signaturesOf(
  rpc: SolanaRpc,
  address: Address,
  minContextSlot?: bigint,
): AsyncGenerator<{ signature: Signature; slot: bigint; memo: string | null }> {
  let before: Signature | undefined;
  do {
    const page = await rpc
      .getSignaturesForAddress(address, {
        commitment: 'finalized',
        limit: before ? PAGE_SIZES.later : PAGE_SIZES.first,
        before,
        minContextSlot,
      })
      .send(inTime());
    yield* page;
    // Some providers give short pages, so only an empty one is the end.
    before = page.at(-1)?.signature;
  } while (before);
}
