import type { Address } from '@solana/kit';

/** The part of Anchor's IDL format that pump.fun's programs use. */
export interface Idl {
  address: Address;
  instructions: IdlInstruction[];
  accounts: { name: string; discriminator: number[] }[];
  types: { name: string; type: { fields: (IdlField | string)[] } }[];
  errors: { code: number; name: string }[];
}

export interface IdlInstruction {
  name: string;
  discriminator: number[];
  accounts: IdlAccount[];
  args: IdlField[];
}

export interface IdlAccount {
  name: string;
  writable?: boolean;
  signer?: boolean;
  address?: Address;
  pda?: { seeds: IdlSeed[]; program?: IdlSeed };
  /** Accounts whose field of this account's name must hold its address. */
  relations?: string[];
}

/** A path names another account of the instruction, or with a dot a field in that account. */
export type IdlSeed = { kind: 'const'; value: number[] } | { kind: 'account'; path: string };

export interface IdlField {
  name: string;
  type: IdlType;
}

export type IdlType =
  string | { array: [IdlType, number] } | { vec: IdlType } | { defined: { name: string } };
