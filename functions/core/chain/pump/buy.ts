import { SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import { ASSOCIATED_TOKEN_PROGRAM_ADDRESS } from '@solana-program/token';
import { getU64Encoder, type Address, type Instruction, type TransactionSigner } from '@solana/kit';
import { sum } from '../../money.ts';
import {
  isTokenAccount,
  openTokenAccountInstruction,
  TOKEN_ACCOUNT_BYTES,
  TOKEN_PROGRAM,
  tokenAccountOf,
  WRAPPED_SOL,
  type Accounts,
} from '../token.ts';
import {
  curveFeeVaultOf,
  derive,
  eventAuthorityOf,
  feeConfigOf,
  globalOf,
  volumeAccountOf,
  wrappedSolOf,
  type Coin,
} from './addresses.ts';
import { readCurveGlobal, readPoolGlobal } from './globals.ts';
import { pumpInstruction, reads, signs, writes } from './instruction.ts';
import { watchedAccounts } from './market.ts';
import { CURVE_PROGRAM, FEE_PROGRAM, NO_ADDRESS, POOL_PROGRAM } from './programs.ts';
import { offerOf } from './quote.ts';
import { ACCOUNT_OVERHEAD_BYTES, rentExempt } from './rent.ts';
import type { Terms } from './venues.ts';
import { closeWrappedSol, openWrappedSol, wrapSol } from './wrapped-sol.ts';

export { quoteBuy } from './quote.ts';

/** An estimate for a first buy, with its new accounts, a burn and a memo. */
export const BUY_COMPUTE_UNITS = 300_000;

/** The highest rate that mainnet has charged. It is being lowered. */
const MOST_RENT_LAMPORTS_PER_BYTE = 6_960n;

/** A first buy in a pool, which can cost more rent than any on a curve. */
const NEW_ACCOUNT_BYTES = {
  tokens: 182,
  wrapped: TOKEN_ACCOUNT_BYTES,
  volume: 137,
  creatorVault: TOKEN_ACCOUNT_BYTES,
  protocolFees: TOKEN_ACCOUNT_BYTES,
  // An old pool grows by less than an empty account is charged for.
  poolGrowth: 0,
};

export const MOST_BUY_RENT_LAMPORTS: bigint =
  sum(Object.values(NEW_ACCOUNT_BYTES).map((bytes) => BigInt(ACCOUNT_OVERHEAD_BYTES + bytes))) *
  MOST_RENT_LAMPORTS_PER_BYTE;

// The curve's `buy_exact_quote_in_v2` makes the same trade, but takes too many accounts to fit
// beside a memo and a second signer.
const CURVE_BUY_EXACT_SOL_IN = '38fc74089edfcd5f';
// The pool's shorter `buy_exact_quote_in_v2` is not in the SDK, so nothing could verify it. This one
// leaves room for a second signer and a memo only without compute-budget instructions.
const POOL_BUY_EXACT_QUOTE_IN = 'c62e1552b4d9e870';
const POOL_EXTEND_ACCOUNT = 'ea66c2cb96483ee5';
/** pump.fun's SDK grows a smaller pool before it trades there. */
const LEAST_POOL_BYTES = 300;
const TRACK_VOLUME = 1;

interface Order {
  coin: Coin;
  accounts: Accounts;
  wallet: TransactionSigner;
  /** Fees included, rent not. */
  budgetLamports: bigint;
  leastTokens: bigint;
}

export interface Buy {
  instructions: Instruction[];
  /** What these gain in the transaction is rent that the wallet paid. */
  rentAccounts: Address[];
}

/** All that `quoteBuy` and `buyInstructions` read. */
export async function tradingAccounts(coin: Coin): Promise<Address[]> {
  const ofPrograms = [CURVE_PROGRAM, POOL_PROGRAM].flatMap((program) => [
    globalOf(program),
    feeConfigOf(program),
    volumeAccountOf(program, coin.wallet),
  ]);
  const ofCoin = [...watchedAccounts(coin), coin.mint, coin.walletTokens];
  return [...ofCoin, ...(await Promise.all(ofPrograms))];
}

export async function buyInstructions(order: Order): Promise<Buy> {
  const { coin, accounts, wallet } = order;
  if (order.budgetLamports <= 0n || order.leastTokens <= 0n)
    throw new Error('A buy needs a budget and a least amount of tokens, both above zero.');
  const offer = offerOf(coin, accounts);
  if (!offer) throw new Error(`${coin.mint} cannot be bought for SOL on pump.fun now.`);

  const buy = await (offer.venue === 'pool' ? buyInPool : buyOnCurve)(order, offer.terms);
  if (isTokenAccount(accounts.get(coin.walletTokens))) return buy;
  const open = openTokenAccountInstruction({
    payer: wallet,
    tokenAccount: coin.walletTokens,
    owner: coin.wallet,
    mint: coin.mint,
    tokenProgram: coin.tokenProgram,
  });
  return {
    instructions: [open, ...buy.instructions],
    rentAccounts: [coin.walletTokens, ...buy.rentAccounts],
  };
}

function argsOf({ budgetLamports, leastTokens }: Order): Uint8Array {
  const u64 = getU64Encoder();
  return Uint8Array.of(...u64.encode(budgetLamports), ...u64.encode(leastTokens), TRACK_VOLUME);
}

async function buyOnCurve(order: Order, terms: Terms): Promise<Buy> {
  const { coin, accounts, wallet } = order;
  const global = await readCurveGlobal(accounts);
  const vault = await curveFeeVaultOf(terms.creator);
  const volume = await volumeAccountOf(CURVE_PROGRAM, coin.wallet);
  const metas = [
    reads(await globalOf(CURVE_PROGRAM)),
    writes(terms.mayhem ? global.mayhemFeeRecipient : global.feeRecipient),
    reads(coin.mint),
    writes(coin.curve),
    writes(await tokenAccountOf(coin.curve, coin.mint, coin.tokenProgram)),
    writes(coin.walletTokens),
    signs(wallet),
    reads(SYSTEM_PROGRAM_ADDRESS),
    reads(coin.tokenProgram),
    writes(vault),
    reads(await eventAuthorityOf(CURVE_PROGRAM)),
    reads(CURVE_PROGRAM),
    reads(await derive(CURVE_PROGRAM, 'global_volume_accumulator')),
    writes(volume),
    reads(await feeConfigOf(CURVE_PROGRAM)),
    reads(FEE_PROGRAM),
    reads(await derive(CURVE_PROGRAM, 'bonding-curve-v2', coin.mint)),
    writes(global.buybackRecipient),
  ];
  // The buyer pays the rent of a vault that lacks it. That vault's gain then holds the creator's
  // fee too, which understates the buy; leaving it out would show the buy as over its budget.
  const mayLackRent = (accounts.get(vault)?.lamports ?? 0n) < rentExempt(accounts, 0);
  return {
    instructions: [pumpInstruction(CURVE_PROGRAM, CURVE_BUY_EXACT_SOL_IN, metas, argsOf(order))],
    rentAccounts: mayLackRent ? [volume, vault] : [volume],
  };
}

async function buyInPool(order: Order, terms: Terms): Promise<Buy> {
  const { coin, accounts, wallet, budgetLamports } = order;
  const global = await readPoolGlobal(accounts);
  const feeRecipient = terms.mayhem ? global.mayhemFeeRecipient : global.feeRecipient;
  const vaultAuthority = await derive(POOL_PROGRAM, 'creator_vault', terms.creator);
  const vault = await wrappedSolOf(vaultAuthority);
  const volume = await volumeAccountOf(POOL_PROGRAM, coin.wallet);
  const poolV2 = await derive(POOL_PROGRAM, 'pool-v2', coin.mint);
  const metas = [
    writes(coin.pool),
    signs(wallet),
    reads(await globalOf(POOL_PROGRAM)),
    reads(coin.mint),
    reads(WRAPPED_SOL),
    writes(coin.walletTokens),
    writes(coin.walletWrappedSol),
    writes(coin.poolTokens),
    writes(coin.poolWrappedSol),
    reads(feeRecipient),
    writes(await wrappedSolOf(feeRecipient)),
    reads(coin.tokenProgram),
    reads(TOKEN_PROGRAM),
    reads(SYSTEM_PROGRAM_ADDRESS),
    reads(ASSOCIATED_TOKEN_PROGRAM_ADDRESS),
    reads(await eventAuthorityOf(POOL_PROGRAM)),
    reads(POOL_PROGRAM),
    writes(vault),
    reads(vaultAuthority),
    reads(await derive(POOL_PROGRAM, 'global_volume_accumulator')),
    writes(volume),
    reads(await feeConfigOf(POOL_PROGRAM)),
    reads(FEE_PROGRAM),
    // The IDL omits the rest, which the SDK adds.
    ...(terms.creator === NO_ADDRESS ? [] : [reads(poolV2)]),
    reads(global.buybackRecipient),
    writes(await wrappedSolOf(global.buybackRecipient)),
  ];
  const trade = [
    ...wrapSol(coin, wallet, budgetLamports),
    pumpInstruction(POOL_PROGRAM, POOL_BUY_EXACT_QUOTE_IN, metas, argsOf(order)),
  ];
  // An account that a stranger's claim left open holds income, which is a claim's to bring in.
  const steps = isTokenAccount(accounts.get(coin.walletWrappedSol))
    ? trade
    : [openWrappedSol(coin, wallet), ...trade, closeWrappedSol(coin, wallet)];
  // The pool's SOL is in its vault: the pool itself gains only the rent for growing. The creator's
  // vault counts as on the curve. The fee recipient's account does not: it is missing only until
  // anybody's next trade, and counting it would pass off every buy's protocol fee as rent.
  const mayBeNew = isTokenAccount(accounts.get(vault)) ? [] : [vault];
  return {
    instructions: [...(await growOldPool(order)), ...steps],
    rentAccounts: [volume, coin.pool, ...mayBeNew],
  };
}

async function growOldPool({ coin, accounts, wallet }: Order): Promise<Instruction[]> {
  if ((accounts.get(coin.pool)?.data.length ?? 0) >= LEAST_POOL_BYTES) return [];
  const metas = [
    writes(coin.pool),
    signs(wallet),
    reads(SYSTEM_PROGRAM_ADDRESS),
    reads(await eventAuthorityOf(POOL_PROGRAM)),
    reads(POOL_PROGRAM),
  ];
  return [pumpInstruction(POOL_PROGRAM, POOL_EXTEND_ACCOUNT, metas)];
}
