import { join } from 'node:path';
import {
  getSetComputeUnitLimitInstruction,
  getSetComputeUnitPriceInstruction,
} from '@solana-program/compute-budget';
import { getAddMemoInstruction, LEGACY_MEMO_PROGRAM_ADDRESS_V3 } from '@solana-program/memo';
import * as kit from '@solana/kit';
import { coinAddresses } from '../../functions/core/chain/pump/addresses.ts';
import { buyInstructions, quoteBuy, tradingAccounts } from '../../functions/core/chain/pump/buy.ts';
import { claimInstructions } from '../../functions/core/chain/pump/claim.ts';
import { createInstructions } from '../../functions/core/chain/pump/create.ts';
import { readMarket, watchedAccounts } from '../../functions/core/chain/pump/market.ts';
import { TOKEN_2022_PROGRAM, tokenAmount } from '../../functions/core/chain/token.ts';
import { blockhashOf } from '../../infra/local/chain/blocks.ts';
import { openChain } from '../../infra/local/chain/chain.ts';
import { scratchFolder } from './scratch.ts';

export const SOL = 1_000_000_000n;
export const TEXTS = { name: 'Moss', symbol: 'MOSS', uri: 'https://example.com/moss.json' };
export const newAddress = () =>
  kit.getAddressDecoder().decode(crypto.getRandomValues(Buffer.alloc(32)));

const COMPUTE_BUDGET = [
  getSetComputeUnitLimitInstruction({ units: 300_000 }),
  getSetComputeUnitPriceInstruction({ microLamports: 50_000n }),
];
const memoOf = (bytes) =>
  getAddMemoInstruction(
    { memo: 'm'.repeat(bytes) },
    { programAddress: LEGACY_MEMO_PROGRAM_ADDRESS_V3 },
  );
const isPoolBuy = ({ data }) => Buffer.from(data).toString('hex', 0, 8) === 'c62e1552b4d9e870';
export const isPump = ({ programAddress }) => /^(6EF8|pAMM)/.test(programAddress);
export const customCode = (err) => err?.InstructionError?.[1].Custom;

const STOPPED_CLOCK = { now: () => 1_800_000_000_000 };

/** A chain, a fee payer, and a wallet that is about to be a coin's creator. */
export async function beforeLaunch() {
  const path = join(scratchFolder(), 'chain.ndjson');
  const chain = openChain(path, STOPPED_CLOCK);
  const [mint, wallet, payer] = await Promise.all([1, 2, 3].map(() => kit.generateKeyPairSigner()));
  const coin = await coinAddresses({
    mint: mint.address,
    wallet: wallet.address,
    tokenProgram: TOKEN_2022_PROGRAM,
  });
  chain.deposit(payer.address, SOL);

  const read = (addresses) =>
    new Map(addresses.map((key) => [key, chain.account(key)]).filter(([, found]) => found));
  /** By default `instructions` start at index 2, and a long memo follows all but a pool buy. */
  const message = (
    instructions,
    {
      feePayer = payer,
      computeBudget = true,
      memoBytes = instructions.some(isPoolBuy) ? 0 : 110,
    } = {},
  ) =>
    kit.pipe(
      kit.createTransactionMessage({ version: 0 }),
      (m) => kit.setTransactionMessageFeePayerSigner(feePayer, m),
      (m) =>
        kit.setTransactionMessageLifetimeUsingBlockhash(
          { blockhash: blockhashOf(chain.slot()), lastValidBlockHeight: 0n },
          m,
        ),
      (m) =>
        kit.appendTransactionMessageInstructions(
          [
            ...(computeBudget ? COMPUTE_BUDGET : []),
            ...instructions,
            ...(memoBytes > 0 ? [memoOf(memoBytes)] : []),
          ],
          m,
        ),
    );
  const wireOf = (transaction) => Buffer.from(kit.getTransactionEncoder().encode(transaction));
  const world = {
    path,
    chain,
    mint,
    wallet,
    payer,
    coin,
    read,
    reopen: () => openChain(path, STOPPED_CLOCK),
    balance: (address) => chain.account(address)?.lamports ?? 0n,
    held: () => tokenAmount(chain.account(coin.walletTokens)),
    market: () => readMarket(coin, read(watchedAccounts(coin))),
    trading: async () => read(await tradingAccounts(coin)),
    unsigned: (instructions, form) => wireOf(kit.compileTransaction(message(instructions, form))),
    signed: async (instructions, form) =>
      wireOf(await kit.signTransactionMessageWithSigners(message(instructions, form))),
    send: async (instructions, form) =>
      chain.landed.get(chain.send(await world.signed(instructions, form))),
    create: (texts = TEXTS) =>
      createInstructions({ mint, payer, creator: wallet.address, ...texts }),
    claim: () => claimInstructions({ coin, accounts: read(watchedAccounts(coin)), wallet, payer }),
    /** For no less than the quote, plus `extraTokens`. */
    buy: async (budgetLamports, extraTokens = 0n) => {
      const accounts = await world.trading();
      const leastTokens = (await quoteBuy(coin, accounts, budgetLamports)) + extraTokens;
      const order = { coin, accounts, wallet, budgetLamports, leastTokens };
      return { ...(await buyInstructions(order)), leastTokens };
    },
  };
  return world;
}

export async function launched(venue = 'curve') {
  const world = await beforeLaunch();
  const { err } = await world.send(await world.create());
  if (err) throw new Error(`The launch failed: ${JSON.stringify(err)}`);
  world.chain.deposit(world.wallet.address, 10n * SOL);
  if (venue === 'pool') await world.chain.pump.graduate(world.coin.mint);
  return world;
}

export function patch(chain, address, offset, bytes) {
  const account = chain.account(address);
  account.data.set(bytes, offset);
  chain.setAccount(address, account);
}

/** Cuts the pool's account down to the size that pools once had. */
export function shrinkPool({ chain, coin }, bytes = 243) {
  const pool = chain.account(coin.pool);
  const data = pool.data.subarray(0, bytes);
  chain.setAccount(coin.pool, { ...pool, data, lamports: chain.rentExempt(bytes) });
}
