import { getBase58Decoder, getBase58Encoder } from '@solana/kit';

export const BLOCKHASH_LIFE_SLOTS = 150n;
const SLOT_MS = 400;
const PREFIX = Buffer.from('tokenminds local chain: ');

/** Slots follow the clock, and each change to the chain takes one more, so no two states share a slot. */
export function slotAt(now: number, changes: number): bigint {
  return BigInt(Math.floor(now / SLOT_MS) + changes);
}

/** A blockhash spells out its own slot, since litesvm expires none by itself. */
export function blockhashOf(slot: bigint): string {
  const bytes = Buffer.concat([PREFIX], 32);
  bytes.writeBigUInt64LE(slot, PREFIX.length);
  return getBase58Decoder().decode(bytes);
}

export function isLive(blockhash: string, slot: bigint): boolean {
  const bytes = Buffer.from(getBase58Encoder().encode(blockhash));
  return (
    bytes.subarray(0, PREFIX.length).equals(PREFIX) &&
    slot <= bytes.readBigUInt64LE(PREFIX.length) + BLOCKHASH_LIFE_SLOTS
  );
}
