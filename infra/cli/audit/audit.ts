import { isDeepStrictEqual } from 'node:util';
import { formatDecimal } from '../../../catalog/decimal.ts';
import {
  ACCOUNT_UNITS,
  formatAmount,
  type AccountName,
} from '../../../functions/core/books/accounts.ts';
import { entriesOf, publishedEntries } from '../../../functions/core/books/ledger.ts';
import { bookedLamports, TREASURY, type Treasury } from '../../../functions/core/books/treasury.ts';
import type { SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import { viewWallet } from '../../../functions/core/chain/wallet-view.ts';
import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { formatSol, most } from '../../../functions/core/money.ts';
import { heldIn, PURSE, ZONES, type Purse } from '../../../functions/core/purse/purse.ts';
import type { Store } from '../../../functions/core/store/store.ts';
import { patiently } from './patiently.ts';
import { replay, type Replay } from './replay.ts';

const MOST_TRIES = 10;

export interface Audit {
  mint: string;
  symbol: string;
  ok: boolean;
  entries: number;
  booksSol: string;
  chainSol: string;
  /** Income that has arrived since the last wake. It is no difference. */
  unbookedSol: string;
  booksTokens: string;
  chainTokens: string;
  waitingFeesSol: string;
  movesInFlight: number;
  differences: string[];
}

export async function auditMind(store: Store, rpc: SolanaRpc): Promise<Audit> {
  const record = await store.read(LAUNCH_RECORD);
  const { mint, symbol, wallet } = record;
  const readBalances = (): Promise<[Treasury, Purse]> =>
    Promise.all([store.read(TREASURY), store.read(PURSE)]);

  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const [books, purse] = await readBalances();
    const [ledger, published, { walletLamports, tokens, market }] = await Promise.all([
      replay(store.each(entriesOf('treasury')), store.each(entriesOf('purse'))),
      replay(publishedEntries(store)),
      patiently(() => viewWallet(rpc, { record, leastSlot: books.slot, now: Date.now() })),
    ]);
    // A mind that moved meanwhile would show differences that are not there.
    if (!isDeepStrictEqual([books, purse], await readBalances())) continue;

    const differences = balanceDifferences(ledger, books, purse);
    if (published.fingerprint !== ledger.fingerprint) {
      differences.push(
        `the public record (${published.entries} entries) is not the same as the books (${ledger.entries})`,
      );
    }
    const booked = bookedLamports(books);
    // A signed transaction may have landed and not be booked yet.
    const attempt = books.intents[0]?.attempt;
    const missingTokens = books.tokens - (attempt?.burnedTokens ?? 0n) - tokens;
    const inTokens = (amount: bigint): string => formatDecimal(amount, books.tokenDecimals);
    if (missingTokens > 0n)
      differences.push(
        `the wallet ${wallet} holds ${inTokens(missingTokens)} tokens fewer than the books say`,
      );
    const missing = booked - (attempt?.mostLamports ?? 0n) - walletLamports;
    if (missing > 0n)
      differences.push(
        `the wallet ${wallet} holds ${formatSol(missing)} SOL less than the books say`,
      );
    return {
      mint,
      symbol,
      ok: differences.length === 0,
      entries: ledger.entries,
      booksSol: formatSol(booked),
      chainSol: formatSol(walletLamports),
      unbookedSol: formatSol(most(0n, walletLamports - booked)),
      booksTokens: inTokens(books.tokens),
      chainTokens: inTokens(tokens),
      waitingFeesSol: formatSol(market.waitingLamports),
      movesInFlight: books.intents.length,
      differences,
    };
  }
  throw new Error(
    `The books of ${symbol} kept changing during the audit. Try again, or pause it first.`,
  );
}

function balanceDifferences(ledger: Replay, books: Treasury, purse: Purse): string[] {
  const stored: [AccountName, bigint][] = [
    ['treasury', books.treasuryLamports],
    ['unpriced_share', books.unpricedLamports],
    ['owed_to_keeper', books.owedToKeeperLamports],
    ['income', 0n - books.incomeLamports],
    ['treasury_tokens', books.tokens],
    ['commit_purse', purse.commit.balanceNanoUsd],
    ['research_purse', purse.research.balanceNanoUsd],
  ];
  const words = (account: AccountName, amount: bigint): string =>
    `${formatAmount(account, amount, books.tokenDecimals)} ${ACCOUNT_UNITS[account]}`;
  return [
    ...stored
      .filter(([account, amount]) => amount !== ledger.balance(account))
      .map(
        ([account, amount]) =>
          `${account} stands at ${words(account, amount)}, and its entries add up to ${words(account, ledger.balance(account))}`,
      ),
    ...ZONES.filter((zone) => heldIn(purse[zone].holds) > purse[zone].balanceNanoUsd).map(
      (zone) => `${zone}_purse holds more than it has`,
    ),
  ];
}
