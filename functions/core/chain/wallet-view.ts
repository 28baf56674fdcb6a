import type { Address } from '@solana/kit';
import type { SolPrice } from '../books/treasury.ts';
import type { LaunchRecord } from '../mind/launch-record.ts';
import { lamports, tokenUnits, type Lamports, type TokenUnits } from '../money.ts';
import { readAccounts } from './accounts.ts';
import { coinAddresses, type Coin } from './pump/addresses.ts';
import { readMarket, watchedAccounts, type Market } from './pump/market.ts';
import { decodeSolPrice, PYTH_SOL_USD } from './pyth.ts';
import type { SolanaRpc } from './rpc.ts';
import { tokenAmount, type Accounts } from './token.ts';

export interface WalletView {
  slot: bigint;
  walletLamports: Lamports;
  tokens: TokenUnits;
  price: SolPrice | undefined;
  market: Market;
  /** We created the token, and its fees now go to someone else. */
  creatorChanged: boolean;
  coin: Coin;
  accounts: Accounts;
}

export interface ViewRequest {
  record: LaunchRecord;
  leastSlot: bigint;
  now: number;
  /** Which of the coin's accounts to read, if more than a wake needs. */
  addressesOf?: (coin: Coin) => Promise<Address[]>;
}

export function coinOf({ mint, wallet, token }: LaunchRecord): Promise<Coin> {
  return coinAddresses({ mint, wallet, tokenProgram: token.program });
}

/** The wallet, its waiting fees, its market and SOL's price, in one request. */
export async function viewWallet(
  rpc: SolanaRpc,
  { record, leastSlot, now, addressesOf }: ViewRequest,
): Promise<WalletView> {
  const coin = await coinOf(record);
  const ofCoin = (await addressesOf?.(coin)) ?? watchedAccounts(coin);
  const { slot, accounts } = await readAccounts(
    rpc,
    [...new Set([coin.wallet, coin.walletTokens, PYTH_SOL_USD, ...ofCoin])],
    leastSlot,
  );
  const pyth = accounts.get(PYTH_SOL_USD);
  const market = readMarket(coin, accounts);
  return {
    slot,
    walletLamports: lamports(accounts.get(coin.wallet)?.lamports ?? 0n),
    tokens: tokenUnits(tokenAmount(accounts.get(coin.walletTokens))),
    price: pyth && decodeSolPrice(pyth.owner, pyth.data, now),
    market,
    creatorChanged:
      record.creation !== undefined &&
      market.creator !== undefined &&
      market.creator !== coin.wallet,
    coin,
    accounts,
  };
}
