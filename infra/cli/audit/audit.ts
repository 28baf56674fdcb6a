import { isDeepStrictEqual } from 'node:util';
import {
  ACCOUNT_UNITS,
  formatAmount,
  UNIT_NAMES,
  type AccountName,
} from '../../../functions/core/books/accounts.ts';
import { entriesOf, publishedEntries } from '../../../functions/core/books/ledger.ts';
import { bookedLamports, TREASURY, type Treasury } from '../../../functions/core/books/treasury.ts';
import { MOVE_FEE_LAMPORTS } from '../../../functions/core/chain/fees.ts';
import type { SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import { viewWallet } from '../../../functions/core/chain/wallet-view.ts';
import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { formatSol, most, sum } from '../../../functions/core/money.ts';
import { heldIn, PURSE, ZONES, type Purse } from '../../../functions/core/purse/purse.ts';
import type { Store } from '../../../functions/core/store/store.ts';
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
  movesInFlight: number;
  differences: string[];
}

export async function auditMind(store: Store, rpc: SolanaRpc): Promise<Audit> {
  const { mint, symbol, wallet } = await store.read(LAUNCH_RECORD);
  const readBalances = (): Promise<[Treasury, Purse]> =>
    Promise.all([store.read(TREASURY), store.read(PURSE)]);

  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const [books, purse] = await readBalances();
    const [ledger, published, { walletLamports }] = await Promise.all([
      replay(store.each(entriesOf('treasury')), store.each(entriesOf('purse'))),
      replay(publishedEntries(store)),
      viewWallet(rpc, wallet, books.slot, Date.now()),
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
    const signed = books.intents
      .filter(({ attempt }) => attempt)
      .map(({ move }) => move.amountLamports + MOVE_FEE_LAMPORTS);
    const missing = booked - sum(signed) - walletLamports;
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
    ['commit_purse', purse.commit.balanceNanoUsd],
    ['research_purse', purse.research.balanceNanoUsd],
  ];
  const words = (account: AccountName, amount: bigint): string =>
    `${formatAmount(account, amount)} ${UNIT_NAMES[ACCOUNT_UNITS[account]]}`;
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
