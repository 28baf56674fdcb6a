import { createNoopSigner, generateKeyPairSigner, type Address } from '@solana/kit';
import { readAccounts } from '../../../functions/core/chain/accounts.ts';
import { listTokenAccounts } from '../../../functions/core/chain/holders.ts';
import { coinAddresses, type Coin } from '../../../functions/core/chain/pump/addresses.ts';
import {
  BUY_COMPUTE_UNITS,
  buyInstructions,
  quoteBuy,
  tradingAccounts,
} from '../../../functions/core/chain/pump/buy.ts';
import {
  CLAIM_COMPUTE_UNITS,
  claimInstructions,
} from '../../../functions/core/chain/pump/claim.ts';
import {
  CREATE_COMPUTE_UNITS,
  createInstructions,
} from '../../../functions/core/chain/pump/create.ts';
import { readMarket, UNFIT, type Market } from '../../../functions/core/chain/pump/market.ts';
import type { SolanaRpc } from '../../../functions/core/chain/rpc.ts';
import { simulate, type Draft } from '../../../functions/core/chain/simulate.ts';
import { decodeMint, tokenAmount, type Accounts } from '../../../functions/core/chain/token.ts';
import { formatSol } from '../../../functions/core/money.ts';
import { afterSlippage } from '../../../functions/core/policy/judge.ts';
import type { Finding } from './finding.ts';

// Each builds the platform's real transaction and simulates it unsigned. Nothing is sent.

const BUY_LAMPORTS = 1_000_000n;

async function rehearse(
  rpc: SolanaRpc,
  payer: Address,
  draft: Omit<Draft, 'payer' | 'memo'>,
): Promise<Accounts> {
  const simulation = await simulate(rpc, {
    ...draft,
    payer: createNoopSigner(payer),
    memo: 'tokenminds doctor',
  });
  if ('error' in simulation)
    throw new Error(
      `The simulation failed: ${simulation.error}. If the fee payer is funded, pump.fun may have changed its programs.`,
    );
  return simulation.after;
}

async function marketOf(
  rpc: SolanaRpc,
  mint: Address,
  wallet: Address,
): Promise<{ coin: Coin; accounts: Accounts; market: Market }> {
  const token = decodeMint((await readAccounts(rpc, [mint])).accounts.get(mint));
  if (!token)
    throw new Error(
      `There is no token with the mint ${mint}. If it is a mind's, run its launch again.`,
    );
  const coin = await coinAddresses({ mint, wallet, tokenProgram: token.tokenProgram });
  const { accounts } = await readAccounts(rpc, [
    ...new Set([wallet, coin.walletTokens, ...(await tradingAccounts(coin))]),
  ]);
  const market = readMarket(coin, accounts);
  if (market.unfit) throw new Error(`Give another coin with --mint: ${UNFIT[market.unfit]}.`);
  return { coin, accounts, market };
}

export async function rehearseLaunch(rpc: SolanaRpc, payer: Address): Promise<Finding> {
  const [mint, creator] = await Promise.all([generateKeyPairSigner(), generateKeyPairSigner()]);
  const coin = {
    name: 'Rehearsal',
    symbol: 'TRY',
    uri: 'https://example.com/token.json',
    creator: creator.address,
  };
  const instructions = await createInstructions({
    ...coin,
    mint: createNoopSigner(mint.address),
    payer: createNoopSigner(payer),
  });
  const after = await rehearse(rpc, payer, {
    instructions,
    extraUnits: CREATE_COMPUTE_UNITS,
    watched: [mint.address],
  });
  if (!decodeMint(after.get(mint.address)))
    throw new Error('The simulation passed, and made no mint.');
  return 'a new token would be created';
}

export async function rehearseClaim(
  rpc: SolanaRpc,
  payer: Address,
  mint: Address,
): Promise<Finding> {
  const { creator } = (await marketOf(rpc, mint, payer)).market;
  if (!creator) return { skipped: `${mint} is not on pump.fun. Give a coin that is with --mint` };
  const { coin, accounts, market } = await marketOf(rpc, mint, creator);
  const instructions = await claimInstructions({
    coin,
    accounts,
    wallet: createNoopSigner(creator),
    payer: createNoopSigner(payer),
  });
  if (instructions.length === 0)
    return { skipped: `no fees wait for ${mint}. Give a busy coin with --mint` };
  const after = await rehearse(rpc, payer, {
    instructions,
    extraUnits: CLAIM_COMPUTE_UNITS,
    watched: [creator],
  });
  const gained = (after.get(creator)?.lamports ?? 0n) - (accounts.get(creator)?.lamports ?? 0n);
  // Trades between the two reads can only add to it.
  if (gained < market.waitingLamports)
    throw new Error(
      `${formatSol(market.waitingLamports)} SOL waits, and the claim would bring ${formatSol(gained)}.`,
    );
  return `${formatSol(gained)} SOL would be claimed from the ${market.venue}`;
}

export async function rehearseBuy(rpc: SolanaRpc, payer: Address, mint: Address): Promise<Finding> {
  const { coin, accounts, market } = await marketOf(rpc, mint, payer);
  if (!market.reserves)
    return { skipped: `${mint} is not trading on pump.fun. Give a coin that is with --mint` };
  const quote = await quoteBuy(coin, accounts, BUY_LAMPORTS);
  const order = {
    coin,
    accounts,
    wallet: createNoopSigner(payer),
    budgetLamports: BUY_LAMPORTS,
    leastTokens: afterSlippage(quote, 300),
  };
  const { instructions } = await buyInstructions(order);
  const after = await rehearse(rpc, payer, {
    instructions,
    extraUnits: BUY_COMPUTE_UNITS,
    watched: [coin.walletTokens],
  });
  const gained =
    tokenAmount(after.get(coin.walletTokens)) - tokenAmount(accounts.get(coin.walletTokens));
  return `${formatSol(BUY_LAMPORTS)} SOL would buy ${gained} base units on the ${market.venue}, against a quote of ${quote}`;
}

export async function countHolders(rpc: SolanaRpc, mint: Address): Promise<Finding> {
  const { coin } = await marketOf(rpc, mint, mint);
  const accounts = await listTokenAccounts(rpc, mint, coin.tokenProgram, 0n).catch(
    (cause: unknown) => {
      throw new Error(
        "The RPC does not list a token's holders, which rewards need. Use one that serves getProgramAccounts.",
        { cause },
      );
    },
  );
  return `the RPC lists ${accounts.length} token accounts`;
}
