import {
  AccountState,
  getMintDecoder,
  getMintEncoder,
  getTokenDecoder,
  getTokenEncoder,
  type Mint,
  type Token,
} from '@solana-program/token';
import type { Address } from '@solana/kit';
import {
  decodeMint,
  isTokenAccount,
  TOKEN_2022_PROGRAM,
  tokenAmount,
  WRAPPED_SOL,
} from '../../../functions/core/chain/token.ts';
import { most, sum } from '../../../functions/core/money.ts';
import type { Bank, ChainAccount } from './bank.ts';
import { associatedAddress } from './derive.ts';

export interface Holder {
  owner: Address;
  tokens: bigint;
}

export interface MintKind {
  tokenProgram: Address;
  decimals: number;
}

const AMOUNT_OFFSET = 64;
/** Token-2022's tag for a token account, then the empty extension that fixes its owner. */
const IMMUTABLE_OWNER = Buffer.from([2, 7, 0, 0, 0]);
const tokenEncoder = getTokenEncoder();

export function readToken(account: ChainAccount | undefined): Token | undefined {
  return account && isTokenAccount(account) ? getTokenDecoder().decode(account.data) : undefined;
}

export function readMint(account: ChainAccount | undefined): Mint | undefined {
  return account && decodeMint(account) ? getMintDecoder().decode(account.data) : undefined;
}

export function mintAccount(bank: Bank, kind: MintKind, supply: bigint): ChainAccount {
  const { decimals, tokenProgram } = kind;
  const fixed = { mintAuthority: null, freezeAuthority: null, isInitialized: true };
  const data = Buffer.from(getMintEncoder().encode({ ...fixed, decimals, supply }));
  return { lamports: bank.rent(data.length), owner: tokenProgram, data };
}

/** Empty, and as the associated token program would make it. */
export function newTokenAccount(
  bank: Bank,
  owner: Address,
  mint: Address,
  tokenProgram: Address,
): ChainAccount {
  const base = tokenEncoder.encode({
    mint,
    owner,
    amount: 0n,
    delegate: null,
    state: AccountState.Initialized,
    isNative: mint === WRAPPED_SOL ? bank.rent(tokenEncoder.fixedSize) : null,
    delegatedAmount: 0n,
    closeAuthority: null,
  });
  const extensions = tokenProgram === TOKEN_2022_PROGRAM ? [IMMUTABLE_OWNER] : [];
  const data = Buffer.concat([Buffer.from(base), ...extensions]);
  return { lamports: bank.rent(data.length), owner: tokenProgram, data };
}

/** Writes a change of balance straight into the owner's associated account, making it if need be. */
export function addTokens(
  bank: Bank,
  mint: Address,
  tokenProgram: Address,
  { owner, tokens }: Holder,
): Address {
  const address = associatedAddress(owner, mint, tokenProgram);
  const found = bank.get(address);
  const account =
    found && isTokenAccount(found) ? found : newTokenAccount(bank, owner, mint, tokenProgram);
  const amount = tokenAmount(account) + tokens;
  if (amount < 0n) throw new Error(`${owner} holds fewer than ${-tokens} of ${mint}.`);
  account.data.writeBigUInt64LE(amount, AMOUNT_OFFSET);
  const held = most(account.lamports, found?.lamports ?? 0n);
  bank.put(address, { ...account, lamports: mint === WRAPPED_SOL ? held + tokens : held });
  return address;
}

export function makeMint(bank: Bank, mint: Address, kind: MintKind, holders: Holder[]): void {
  if (bank.get(mint)?.data.length) throw new Error(`${mint} is already in use.`);
  bank.put(mint, mintAccount(bank, kind, sum(holders.map(({ tokens }) => tokens))));
  for (const holder of holders) addTokens(bank, mint, kind.tokenProgram, holder);
}
