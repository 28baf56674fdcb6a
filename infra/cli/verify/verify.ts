import { isDeepStrictEqual } from 'node:util';
import { formatDecimal } from '../../../catalog/decimal.ts';
import type { AccountName } from '../../../functions/core/books/accounts.ts';
import { readAccounts } from '../../../functions/core/chain/accounts.ts';
import { coinAddresses, type Coin } from '../../../functions/core/chain/pump/addresses.ts';
import { readMarket, watchedAccounts } from '../../../functions/core/chain/pump/market.ts';
import type { SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import { tokenAmount } from '../../../functions/core/chain/token.ts';
import { formatSol, most, sum } from '../../../functions/core/money.ts';
import { keeperFaults, keeperWallets } from './keeper.ts';
import { checkOutflows } from './outflows.ts';
import type { PublicRecord } from './public-record.ts';
import { IN_WALLET, readStatements, type Statements } from './statements.ts';
import { askRpc, readHistory, type Effect } from './wallet-history.ts';

const MOST_TRIES = 5;

export interface Verdict {
  ok: boolean;
  mint: string;
  symbol: string;
  wallet: string;
  /** Whether the chain itself names this wallet as the one that the token's fees go to. */
  isCreator: boolean;
  transactions: number;
  outflows: number;
  decisions: number;
  entries: number;
  booksSol: string;
  chainSol: string;
  /** Income that has arrived since the last wake. It is no mismatch. */
  unbookedSol: string;
  paidToKeeperSol: string;
  keeperWallets: string[];
  mismatches: string[];
}

interface Holding {
  lamports: bigint;
  tokens: bigint;
  isCreator: boolean;
}

export async function verifyMind(
  record: PublicRecord,
  rpc: SolanaRpc,
  show: (progress: string) => void = () => undefined,
): Promise<Verdict> {
  const { mint, wallet, token } = await record.mind();
  const coin = await coinAddresses({ mint, wallet, tokenProgram: token.program });
  const effects = new Map<string, Effect>();

  for (let tries = 1; ; tries++) {
    const held = await readHolding(rpc, coin);
    await readHistory(rpc, coin, effects, (read, all) =>
      show(`Read ${read} of ${all} transactions`),
    );
    const stated = await readStatements(record, (items) => show(`Read ${items} published items`));
    const { checked, decided, mismatches } = checkOutflows(effects.values(), stated);
    mismatches.push(...booksFaults(stated, effects, held), ...keeperFaults(stated));
    // A mind that moved meanwhile would show mismatches that are not there.
    const hasMoved = async (): Promise<boolean> =>
      !isDeepStrictEqual(held, await readHolding(rpc, coin)) ||
      (await record.mind()).treasurySol !== stated.mind.treasurySol;
    if (mismatches.length > 0 && tries < MOST_TRIES && (await hasMoved())) continue;

    const booked = bookedIn(stated, ...IN_WALLET);
    return {
      ok: mismatches.length === 0,
      mint,
      symbol: stated.mind.symbol,
      wallet,
      isCreator: held.isCreator,
      transactions: effects.size,
      outflows: checked,
      decisions: decided,
      entries: stated.entries,
      booksSol: formatSol(booked),
      chainSol: formatSol(held.lamports),
      unbookedSol: formatSol(most(0n, held.lamports - booked)),
      paidToKeeperSol: formatSol(bookedIn(stated, 'keeper')),
      keeperWallets: keeperWallets(stated, effects),
      mismatches,
    };
  }
}

async function readHolding(rpc: SolanaRpc, coin: Coin): Promise<Holding> {
  const { accounts } = await askRpc(() =>
    readAccounts(rpc, [coin.mint, coin.wallet, coin.walletTokens, ...watchedAccounts(coin)]),
  );
  if (!accounts.has(coin.mint))
    throw new Error(`The RPC knows no token ${coin.mint}. Is it on the same chain as the site?`);
  return {
    lamports: accounts.get(coin.wallet)?.lamports ?? 0n,
    tokens: tokenAmount(accounts.get(coin.walletTokens)),
    isCreator: readMarket(coin, accounts).creator === coin.wallet,
  };
}

const bookedIn = ({ balances }: Statements, ...accounts: AccountName[]): bigint =>
  sum(accounts.map((account) => balances.get(account) ?? 0n));

function booksFaults(stated: Statements, effects: Map<string, Effect>, held: Holding): string[] {
  const { mind } = stated;
  const inTokens = (amount: bigint): string => formatDecimal(amount, mind.token.decimals);
  const missing = bookedIn(stated, ...IN_WALLET) - held.lamports;
  const missingTokens = bookedIn(stated, 'treasury_tokens') - held.tokens;
  const shownAndSummed = [
    ['treasury', mind.treasurySol, formatSol(bookedIn(stated, 'treasury'))],
    ['income', mind.incomeSol, formatSol(-bookedIn(stated, 'income'))],
    ['tokens', mind.treasuryTokens, inTokens(bookedIn(stated, 'treasury_tokens'))],
  ];
  return [
    missing > 0n && `The wallet holds ${formatSol(missing)} SOL less than the published books say.`,
    missingTokens > 0n &&
      `The wallet holds ${inTokens(missingTokens)} tokens fewer than the published books say.`,
    ...IN_WALLET.map(
      (account) =>
        bookedIn(stated, account) < 0n &&
        `The account ${account} has paid out more than it took in.`,
    ),
    ...shownAndSummed.map(
      ([name, shown, summed]) =>
        shown !== summed &&
        `The site shows its ${name} as ${shown}, and its ledger adds up to ${summed}.`,
    ),
    ...stated.booked
      .keys()
      .map(
        (signature) =>
          !effects.has(signature) &&
          `The ledger names the transaction ${signature}, which is not in the wallet's history on this RPC.`,
      ),
  ].filter((fault) => fault !== false);
}
