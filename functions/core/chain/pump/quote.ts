import { least, most, sum, WHOLE_BPS } from '../../money.ts';
import { decodeMint, type Accounts } from '../token.ts';
import type { Coin } from './addresses.ts';
import { readCurveGlobal, readFeeRates, readPoolGlobal } from './globals.ts';
import { readMarket, type Reserves } from './market.ts';
import { CURVE_PROGRAM, NO_ADDRESS, POOL_PROGRAM } from './programs.ts';
import { decodeCurve, decodePool, type Terms } from './venues.ts';

const WHOLE = BigInt(WHOLE_BPS);
const LAUNCH_SUPPLY = 1_000_000_000_000_000n;

interface Offer {
  venue: 'curve' | 'pool';
  terms: Terms;
  reserves: Reserves;
  /** The part of the token reserve that only shapes the price, and is never sold. */
  virtualOnlyTokens: bigint;
}

/** Where our buy instructions can buy the coin for SOL now, if anywhere. */
export function offerOf(coin: Coin, accounts: Accounts): Offer | undefined {
  const { reserves, unfit } = readMarket(coin, accounts);
  if (!reserves || reserves.tokens <= 0n || unfit === 'not_sol_paired') return undefined;
  const pool = decodePool(accounts.get(coin.pool));
  // A cashback coin's buy takes one more account, which does not fit beside a memo.
  if (pool?.cashback) return undefined;
  if (pool) return { venue: 'pool', terms: pool, reserves, virtualOnlyTokens: 0n };
  const curve = decodeCurve(accounts.get(coin.curve));
  if (!curve) return undefined;
  const virtualOnlyTokens = curve.virtualTokens - curve.tokensForSale;
  return { venue: 'curve', terms: curve, reserves, virtualOnlyTokens };
}

/**
 * The tokens that a budget buys, fees included: none where the coin cannot be bought. The fees are
 * always today's, but `reserves` may be another moment's.
 */
export async function quoteBuy(
  coin: Coin,
  accounts: Accounts,
  budgetLamports: bigint,
  reserves?: Reserves,
): Promise<bigint> {
  const offer = offerOf(coin, accounts);
  if (!offer) return 0n;
  const { tokens, lamports } = reserves ?? offer.reserves;
  // Both programs hold back a lamport against rounding.
  const swapped = afterFees(budgetLamports, await chargedRates(coin, accounts, offer)) - 1n;
  if (swapped <= 0n) return 0n;
  const forSale = most(tokens - offer.virtualOnlyTokens, 0n);
  return least((tokens * swapped) / (lamports + swapped), forSale);
}

/** Each fee is rounded up apart, and whatever that overshoots comes off the amount swapped. */
function afterFees(budgetLamports: bigint, ratesBps: bigint[]): bigint {
  const net = (budgetLamports * WHOLE) / (WHOLE + sum(ratesBps));
  const fees = sum(ratesBps.map((bps) => (net * bps + WHOLE - 1n) / WHOLE));
  return least(net, budgetLamports - fees);
}

async function chargedRates(coin: Coin, accounts: Accounts, offer: Offer): Promise<bigint[]> {
  const { venue, terms, reserves } = offer;
  const inPool = venue === 'pool';
  // Burns lower the market cap of a plain pool and of a mayhem curve, and of nothing else.
  const countsBurns = inPool !== terms.mayhem;
  const supply = countsBurns ? decodeMint(accounts.get(coin.mint))?.supply : LAUNCH_SUPPLY;
  if (supply === undefined) throw new Error('The mint is not among the accounts that were read.');

  const marketCap = (reserves.lamports * supply) / reserves.tokens;
  const rates = await readFeeRates(accounts, inPool ? POOL_PROGRAM : CURVE_PROGRAM, marketCap);
  const global = await (inPool ? readPoolGlobal : readCurveGlobal)(accounts);
  const hasOwnRate = global.allowsOwnCreatorRate && terms.ownCreatorBps > 0n;
  const creatorBps = hasOwnRate ? terms.ownCreatorBps : rates.creatorBps;
  return [
    inPool ? rates.liquidityBps : 0n,
    rates.protocolBps,
    terms.creator === NO_ADDRESS ? 0n : creatorBps,
  ];
}
