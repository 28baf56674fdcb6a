import { getTransferSolInstruction, SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import type { Address, Instruction } from '@solana/kit';
import { hasBegun, isMindsOwn, type Attempt, type Intent } from '../core/books/intent.ts';
import { feeLamports } from '../core/chain/fees.ts';
import {
  BUY_COMPUTE_UNITS,
  buyInstructions,
  MOST_BUY_RENT_LAMPORTS,
  quoteBuy,
} from '../core/chain/pump/buy.ts';
import { CLAIM_COMPUTE_UNITS, claimInstructions } from '../core/chain/pump/claim.ts';
import { simulate } from '../core/chain/simulate.ts';
import { burnInstruction, tokenAmount, type Accounts } from '../core/chain/token.ts';
import type { WalletView } from '../core/chain/wallet-view.ts';
import { logger } from '../core/lambda/telemetry.ts';
import { lamports, most, sum, tokenUnits } from '../core/money.ts';
import type { RefusalCode } from '../core/policy/codes.ts';
import { afterSlippage } from '../core/policy/judge.ts';
import type { Round } from './intents.ts';
import type { Settler } from './settler.ts';

export interface Payment {
  to: Address;
  amount: bigint;
}

/** One transaction of an intent, and all that it is allowed to do to the wallet. */
export interface Batch {
  instructions?: Instruction[];
  payments?: readonly Payment[];
  extraUnits?: number;
  isCrowded?: boolean;
  /** Beyond its payments and its fee. */
  mostLamports?: bigint;
  /** Negative for a burn. */
  leastTokensGained?: bigint;
  rentAccounts?: Address[];
}

export async function prepareBatch(
  settler: Settler,
  round: Round,
  view: WalletView,
): Promise<Attempt | RefusalCode> {
  const batch = await batchOf(settler, round, view);
  return typeof batch === 'string' ? batch : attemptOf(settler, round.intent, view, batch);
}

async function batchOf(
  { wallet, feePayer, keeperWallet }: Settler,
  { intent, terms }: Round,
  view: WalletView,
): Promise<Batch | RefusalCode> {
  const { coin, accounts } = view;
  const { move } = intent;
  const burn = (amount: bigint): Batch => ({
    instructions: [
      burnInstruction({ ...coin, owner: wallet, tokenAccount: coin.walletTokens, amount }),
    ],
    leastTokensGained: 0n - amount,
  });

  switch (move.action) {
    case 'pay':
      return { payments: [{ to: move.payee.address, amount: move.amount }] };
    case 'purse_share':
      return keeperWallet
        ? { payments: [{ to: keeperWallet, amount: move.amount }] }
        : 'unknown_payee';
    case 'claim': {
      const instructions = await claimInstructions({ coin, accounts, wallet, payer: feePayer });
      return instructions.length > 0 ? { instructions, extraUnits: CLAIM_COMPUTE_UNITS } : 'dust';
    }
    case 'burn':
      return burn(move.amount);
    case 'buy_back': {
      // What a buy will bring is not known until it has landed, so its burn is a second batch.
      if (hasBegun(intent)) return burn(intent.done.tokens);
      if (!view.market.reserves) return 'no_market';
      const quotes = await Promise.all(
        [move.reserves, undefined].map((reserves) =>
          quoteBuy(coin, accounts, move.amount, reserves),
        ),
      );
      const leastTokens = most(1n, afterSlippage(most(...quotes), terms.limits.slippageBps));
      const buy = await buyInstructions({
        coin,
        accounts,
        wallet,
        budgetLamports: move.amount,
        leastTokens,
      });
      return {
        ...buy,
        extraUnits: BUY_COMPUTE_UNITS,
        // A pool buy with the fee payer as a second signer fills a transaction.
        isCrowded: view.market.venue === 'pool' && !isMindsOwn(intent),
        mostLamports: move.amount + MOST_BUY_RENT_LAMPORTS,
        leastTokensGained: leastTokens,
      };
    }
    default:
      return 'action_off';
  }
}

/** Simulates a batch, and signs it only if the wallet would lose no more than the intent allows. */
export async function attemptOf(
  settler: Settler,
  intent: Intent,
  view: WalletView,
  batch: Batch,
): Promise<Attempt | RefusalCode> {
  const { rpc, wallet, feePayer } = settler;
  const { payments = [], extraUnits, leastTokensGained = 0n, rentAccounts = [] } = batch;
  const { coin } = view;
  const transfers = payments.map(({ to, amount }) =>
    getTransferSolInstruction({ source: wallet, destination: to, amount }),
  );
  const simulation = await simulate(rpc, {
    payer: isMindsOwn(intent) ? wallet : feePayer,
    instructions: [...(batch.instructions ?? []), ...transfers],
    // Without the id and batch, two like payments under one blockhash would be one transaction.
    memo: `tokenminds ${intent.id} ${intent.batch} ${intent.reason}`,
    extraUnits,
    isCrowded: batch.isCrowded,
    watched: [coin.wallet, coin.walletWrappedSol, coin.walletTokens],
    leastSlot: view.slot,
  });
  if ('error' in simulation) {
    logger.warn('A simulation failed', { intent: intent.id, detail: simulation.error });
    return 'simulation_failed';
  }

  const sentLamports = lamports(sum(payments.map(({ amount }) => amount)));
  const mostLamports = lamports(
    sentLamports +
      (batch.mostLamports ?? 0n) +
      (isMindsOwn(intent) ? feeLamports(1, extraUnits) : 0n),
  );
  const solIn = (accounts: Accounts): bigint =>
    (accounts.get(coin.wallet)?.lamports ?? 0n) + tokenAmount(accounts.get(coin.walletWrappedSol));
  const { after } = simulation;
  const keepsOwner =
    (after.get(coin.wallet)?.owner ?? SYSTEM_PROGRAM_ADDRESS) === SYSTEM_PROGRAM_ADDRESS;
  const tokensGained = tokenAmount(after.get(coin.walletTokens)) - view.tokens;
  if (
    !keepsOwner ||
    solIn(view.accounts) - solIn(after) > mostLamports ||
    tokensGained < leastTokensGained
  )
    return 'simulation_loss';

  const burnedTokens = tokenUnits(most(0n, 0n - leastTokensGained));
  return {
    ...(await simulation.sign()),
    mostLamports,
    sentLamports,
    recipients: payments.length,
    burnedTokens,
    rentAccounts,
  };
}
