import type { Address } from '@solana/kit';
import { entriesOf } from '../../core/books/ledger.ts';
import type { Mark } from '../../core/books/treasury.ts';
import { readWire, signaturesOf } from '../../core/chain/history.ts';
import { report } from '../../core/lambda/telemetry.ts';
import { fetchLanded, landingOf, type Landing } from '../follow.ts';
import type { Settler } from '../settler.ts';

const OUR_MEMO = /^tokenminds ([CP][\d-]{1,20}) (\d{1,6}) (\w{1,64})$/;

/** A transaction that the platform signed with the mind's wallet, and that the books lack. */
export interface Unbooked {
  intentId: string;
  batch: number;
  reason: string;
  landing: Landing;
  accounts: readonly Address[];
}

/** The wallet's transactions after the last that the books account for, oldest first. */
export async function historyAfter(
  { store, rpc, record }: Settler,
  { matchedTo, slot: leastSlot }: { matchedTo?: Mark; slot: bigint },
): Promise<Mark[]> {
  const booked = new Set([matchedTo?.signature]);
  // Books with no mark have yet to sign, or were last written by a release that kept none.
  if (!matchedTo)
    for await (const { signature } of store.each(entriesOf('treasury'))) booked.add(signature);

  const later: Mark[] = [];
  for await (const { signature, slot } of signaturesOf(rpc, record.wallet, leastSlot)) {
    if (booked.has(signature) || slot < (matchedTo?.slot ?? 0n)) break;
    later.push({ signature, slot });
  }
  return later.toReversed();
}

/**
 * Anyone can send a memo to a wallet, so one counts only in a transaction that the wallet signed.
 * One that it signed with no memo of ours is the work of someone else who has the seed.
 */
export async function readIfOurs(
  { rpc, record }: Settler,
  { signature }: Mark,
): Promise<Unbooked | undefined> {
  const landed = await fetchLanded(rpc, signature);
  if (!landed) throw new Error(`The RPC lists the transaction ${signature}, and does not give it.`);
  const { signers, memos, accounts } = readWire(landed.wireBase64);
  const [, intentId, batch, reason] = OUR_MEMO.exec(memos.at(-1) ?? '') ?? [];
  if (!signers.includes(record.wallet)) return undefined;
  if (!intentId || !reason) {
    report('BooksDisagree', { signedElsewhere: signature });
    return undefined;
  }
  const landing = landingOf(signature, landed, landed.wireBase64);
  return { intentId, batch: Number(batch), reason, landing, accounts };
}
