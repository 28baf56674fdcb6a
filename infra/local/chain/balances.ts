import type { Address } from '@solana/kit';
import { formatDecimal } from '../../../catalog/decimal.ts';
import type { ChainAccount } from './bank.ts';
import { readMint, readToken } from './tokens.ts';

export interface TokenBalance {
  accountIndex: number;
  mint: Address;
  owner: Address;
  programId: Address;
  uiTokenAmount: {
    amount: string;
    decimals: number;
    uiAmount: number | null;
    uiAmountString: string;
  };
}

/** What a transaction's accounts hold, in their order. Lamports are text, to pass through JSON whole. */
export interface Balances {
  lamports: string[];
  tokens: TokenBalance[];
}

export function balancesOf(
  addresses: readonly Address[],
  read: (address: Address) => ChainAccount | undefined,
): Balances {
  const accounts = addresses.map(read);
  const tokens = accounts.flatMap((account, accountIndex) => {
    const token = readToken(account);
    if (!account || !token) return [];
    const decimals = readMint(read(token.mint))?.decimals ?? 0;
    const uiAmountString = formatDecimal(token.amount, decimals);
    const uiAmount = token.amount === 0n ? null : Number(uiAmountString);
    const uiTokenAmount = { amount: String(token.amount), decimals, uiAmount, uiAmountString };
    const { mint, owner } = token;
    return [{ accountIndex, mint, owner, programId: account.owner, uiTokenAmount }];
  });
  return { lamports: accounts.map((account) => String(account?.lamports ?? 0n)), tokens };
}
