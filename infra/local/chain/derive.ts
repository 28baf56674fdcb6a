import { createHash } from 'node:crypto';
import { ASSOCIATED_TOKEN_PROGRAM_ADDRESS } from '@solana-program/token';
import { getAddressDecoder, getAddressEncoder, isOffCurveAddress, type Address } from '@solana/kit';

const encoder = getAddressEncoder();
const decoder = getAddressDecoder();

export const bytesOf = (address: Address): Buffer => Buffer.from(encoder.encode(address));
export const addressOf = (bytes: Uint8Array): Address => decoder.decode(bytes);

/** An address that nobody holds the key to, and that is the same on every run. */
export const addressNamed = (name: string): Address =>
  addressOf(createHash('sha256').update(`tokenminds local chain: ${name}`).digest());

/** kit derives only asynchronously, and a transaction must run without yielding to another. */
export function programAddress(program: Address, ...seeds: (string | Uint8Array)[]): Address {
  const start = createHash('sha256');
  for (const seed of seeds) start.update(seed);
  const end = Buffer.concat([bytesOf(program), Buffer.from('ProgramDerivedAddress')]);
  for (let bump = 255; bump > 0; bump--) {
    const address = addressOf(start.copy().update(Uint8Array.of(bump)).update(end).digest());
    if (isOffCurveAddress(address)) return address;
  }
  throw new Error('These seeds lead to no program address.');
}

export function associatedAddress(owner: Address, mint: Address, tokenProgram: Address): Address {
  const seeds = [owner, tokenProgram, mint].map(bytesOf);
  return programAddress(ASSOCIATED_TOKEN_PROGRAM_ADDRESS, ...seeds);
}
