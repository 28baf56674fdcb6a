import {
  findAssociatedTokenPda,
  getBurnInstruction,
  getCreateAssociatedTokenIdempotentInstruction,
} from '@solana-program/token';
import type { Address, Instruction, TransactionSigner } from '@solana/kit';

export interface ChainAccount {
  lamports: bigint;
  owner: Address;
  data: Buffer;
}

/** An address that is missing does not exist. */
export type Accounts = ReadonlyMap<Address, ChainAccount>;

export interface Mint {
  tokenProgram: Address;
  decimals: number;
  supply: bigint;
}

export const TOKEN_PROGRAM = 'TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA' as Address;
export const TOKEN_2022_PROGRAM = 'TokenzQdBNbLqP5VEhdkAS6EPFLC1PHnBqCXEpPxuEb' as Address;
export const WRAPPED_SOL = 'So11111111111111111111111111111111111111112' as Address;

export const TOKEN_ACCOUNT_BYTES = 165;
const MULTISIG_BYTES = 355;
const MINT = { bytes: 82, tag: 1, supply: 36, decimals: 44, initialized: 45 };
const HOLDING = { bytes: TOKEN_ACCOUNT_BYTES, tag: 2, amount: 64, initialized: 108 };

/** Token-2022 pads whatever has extensions to a token account's length, then tags its kind. */
function isKind({ owner, data }: ChainAccount, kind: typeof MINT | typeof HOLDING): boolean {
  if (owner !== TOKEN_PROGRAM && owner !== TOKEN_2022_PROGRAM) return false;
  const tagged = data.length !== MULTISIG_BYTES && data[TOKEN_ACCOUNT_BYTES] === kind.tag;
  return (data.length === kind.bytes || tagged) && data[kind.initialized] !== 0;
}

export function decodeMint(account: ChainAccount | undefined): Mint | undefined {
  if (!account || !isKind(account, MINT)) return undefined;
  return {
    tokenProgram: account.owner,
    decimals: account.data.readUInt8(MINT.decimals),
    supply: account.data.readBigUInt64LE(MINT.supply),
  };
}

export function isTokenAccount(account: ChainAccount | undefined): boolean {
  return account !== undefined && isKind(account, HOLDING);
}

export function tokenAmount(account: ChainAccount | undefined): bigint {
  return account && isTokenAccount(account) ? account.data.readBigUInt64LE(HOLDING.amount) : 0n;
}

export async function tokenAccountOf(
  owner: Address,
  mint: Address,
  tokenProgram: Address,
): Promise<Address> {
  const [address] = await findAssociatedTokenPda({ owner, mint, tokenProgram });
  return address;
}

/** Does nothing if the account exists, so a stranger who makes it first cannot fail our transaction. */
export function openTokenAccountInstruction(input: {
  payer: TransactionSigner;
  tokenAccount: Address;
  owner: Address;
  mint: Address;
  tokenProgram: Address;
}): Instruction {
  return getCreateAssociatedTokenIdempotentInstruction({ ...input, ata: input.tokenAccount });
}

export function burnInstruction(input: {
  owner: TransactionSigner;
  tokenAccount: Address;
  mint: Address;
  tokenProgram: Address;
  amount: bigint;
}): Instruction {
  const { owner, tokenAccount, mint, tokenProgram, amount } = input;
  return getBurnInstruction(
    { account: tokenAccount, mint, authority: owner, amount },
    { programAddress: tokenProgram },
  );
}
