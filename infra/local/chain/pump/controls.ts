import type { Address } from '@solana/kit';
import { TOKEN_PROGRAM, tokenAmount, WRAPPED_SOL } from '../../../../functions/core/chain/token.ts';
import { LAMPORTS_PER_SOL, sum } from '../../../../functions/core/money.ts';
import { addLamports, EMPTY_ACCOUNT, type Bank } from '../bank.ts';
import { addressNamed, associatedAddress, bytesOf, programAddress } from '../derive.ts';
import { addTokens, type Holder } from '../tokens.ts';
import { openAssociated, tokenProgramOf } from './calls.ts';
import { collectFromCurveVault, curveReserves, moveCurve, sweepCurve } from './curve.ts';
import { collectFromPoolVault, keepFees, poolReserves, sweepPool } from './pool.ts';
import { costOf } from './pricing.ts';
import {
  curveAddress,
  CURVES,
  findState,
  POOLS,
  STATE_BYTES,
  writeState,
  type States,
} from './state.ts';

/** What the rest of the world does to a coin. Each is one change to the chain, or none if it throws. */
export interface PumpControls {
  /** Exactly this much more creator fee waits on the curve or pool. False if the mint has no market. */
  accrueFees(mint: Address, lamports: bigint): Promise<boolean>;
  /** They buy with SOL from outside and pay no fees. A negative amount sells. */
  addHolders(mint: Address, holders: Holder[]): Promise<void>;
  /** All of the curve's tokens go into a pool at the curve's last price. Its waiting fees stay. */
  graduate(mint: Address): Promise<void>;
  setCreator(mint: Address, creator: Address): Promise<void>;
  /** Sweeps and collects. A stranger cannot unwrap, so the pool's fees stay wrapped. */
  claimAsStranger(mint: Address): Promise<void>;
}

interface Market {
  mint: Address;
  curveKey: Address;
  curve: States['BondingCurve'];
  poolKey: Address;
  pool: States['Pool'] | undefined;
}

const STRANGER = addressNamed('stranger');

const poolAuthority = (mint: Address): Address =>
  programAddress(CURVES, 'pool-authority', bytesOf(mint));

function findMarket(bank: Bank, mint: Address): Market | undefined {
  const curveKey = curveAddress(mint);
  const curve = findState(bank, 'BondingCurve', curveKey);
  if (!curve) return undefined;
  const keys = [poolAuthority(mint), mint, WRAPPED_SOL].map(bytesOf);
  const poolKey = programAddress(POOLS, 'pool', Buffer.alloc(2), ...keys);
  return { mint, curveKey, curve, poolKey, pool: findState(bank, 'Pool', poolKey) };
}

export function pumpControls(
  bank: Bank,
  change: <Result>(act: () => Result) => Result,
): PumpControls {
  const inMarket = async (mint: Address, act: (market: Market) => void): Promise<void> => {
    const market = findMarket(bank, mint);
    if (!market) throw new Error(`${mint} has no market on pump.fun.`);
    change(() => act(market));
  };
  return {
    async accrueFees(mint, lamports) {
      if (lamports < 0n) throw new Error('A fee cannot be negative.');
      const market = findMarket(bank, mint);
      if (market) change(() => accrueFees(bank, market, lamports));
      return market !== undefined;
    },
    addHolders: (mint, holders) => inMarket(mint, (market) => addHolders(bank, market, holders)),
    graduate: (mint) => inMarket(mint, (market) => graduate(bank, market)),
    setCreator: (mint, creator) =>
      inMarket(mint, ({ curveKey, poolKey, pool }) => {
        writeState(bank, 'BondingCurve', curveKey, { creator });
        if (pool) writeState(bank, 'Pool', poolKey, { coin_creator: creator });
      }),
    claimAsStranger: (mint) => inMarket(mint, (market) => claimAsStranger(bank, market)),
  };
}

const addWrappedSol = (bank: Bank, owner: Address, tokens: bigint): Address =>
  addTokens(bank, WRAPPED_SOL, TOKEN_PROGRAM, { owner, tokens });

function accrueFees(bank: Bank, market: Market, lamports: bigint): void {
  const { curveKey, curve, poolKey, pool } = market;
  if (pool) {
    addWrappedSol(bank, poolKey, lamports);
    keepFees(bank, poolKey, lamports);
  } else {
    addLamports(bank, curveKey, lamports);
    writeState(bank, 'BondingCurve', curveKey, { creator_fee: curve.creator_fee + lamports });
  }
}

function addHolders(bank: Bank, market: Market, holders: Holder[]): void {
  const { mint, curveKey, curve, poolKey, pool } = market;
  if (!pool && curve.complete) throw new Error(`${mint} cannot trade until it graduates.`);
  const reserves = pool ? poolReserves(bank, pool) : curveReserves(curve);
  const forSale = pool ? reserves.tokens - 1n : curve.real_token_reserves;
  const bought = sum(holders.map(({ tokens }) => tokens));
  if (bought > forSale) throw new Error(`Only ${forSale} of ${mint} are for sale.`);

  const tokenProgram = tokenProgramOf(bank, mint);
  const seller = { owner: pool ? poolKey : curveKey, tokens: -bought };
  for (const holder of [...holders, seller]) addTokens(bank, mint, tokenProgram, holder);
  const cost = costOf(bought, reserves);
  if (pool) return void addWrappedSol(bank, poolKey, cost);
  addLamports(bank, curveKey, cost);
  moveCurve(bank, curveKey, bought, cost);
}

function graduate(bank: Bank, { mint, curveKey, curve, poolKey, pool }: Market): void {
  if (pool) throw new Error(`${mint} has already graduated.`);
  const tokenProgram = tokenProgramOf(bank, mint);
  const tokens = tokenAmount(bank.get(associatedAddress(curveKey, mint, tokenProgram)));
  const lamports = (tokens * curve.virtual_quote_reserves) / curve.virtual_token_reserves;

  addTokens(bank, mint, tokenProgram, { owner: curveKey, tokens: -tokens });
  addLamports(bank, curveKey, -curve.real_quote_reserves);
  writeState(bank, 'BondingCurve', curveKey, {
    virtual_token_reserves: 0n,
    virtual_quote_reserves: 0n,
    real_token_reserves: 0n,
    real_quote_reserves: 0n,
    complete: true,
  });
  bank.put(poolKey, { ...EMPTY_ACCOUNT, owner: POOLS, lamports: bank.rent(STATE_BYTES.Pool) });
  writeState(bank, 'Pool', poolKey, {
    creator: poolAuthority(mint),
    coin_creator: curve.creator,
    base_mint: mint,
    quote_mint: WRAPPED_SOL,
    pool_base_token_account: addTokens(bank, mint, tokenProgram, { owner: poolKey, tokens }),
    pool_quote_token_account: addWrappedSol(bank, poolKey, lamports),
  });
}

function claimAsStranger(bank: Bank, { curveKey, curve, poolKey, pool }: Market): void {
  bank.put(STRANGER, { ...EMPTY_ACCOUNT, lamports: LAMPORTS_PER_SOL });
  const curveVault = programAddress(CURVES, 'creator-vault', bytesOf(curve.creator));
  sweepCurve(bank, STRANGER, curveKey, curveVault);
  collectFromCurveVault(bank, curveVault, curve.creator);
  if (!pool) return;

  const authority = programAddress(POOLS, 'creator_vault', bytesOf(pool.coin_creator));
  const poolVault = associatedAddress(authority, WRAPPED_SOL, TOKEN_PROGRAM);
  sweepPool(bank, STRANGER, poolKey, authority);
  if (tokenAmount(bank.get(poolVault)) === 0n) return;
  const destination = openAssociated(bank, STRANGER, pool.coin_creator, WRAPPED_SOL);
  collectFromPoolVault(bank, poolVault, pool.coin_creator, destination);
}
