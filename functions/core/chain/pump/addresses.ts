import { getAddressEncoder, getProgramDerivedAddress, type Address } from '@solana/kit';
import { TOKEN_PROGRAM, tokenAccountOf, WRAPPED_SOL } from '../token.ts';
import { CURVE_PROGRAM, FEE_PROGRAM, POOL_PROGRAM } from './programs.ts';

/** A coin as one wallet sees it. */
export interface Coin {
  mint: Address;
  wallet: Address;
  tokenProgram: Address;
  walletTokens: Address;
  walletWrappedSol: Address;
  curve: Address;
  /** The pool that graduation makes for a SOL-paired coin. */
  pool: Address;
  poolTokens: Address;
  poolWrappedSol: Address;
  /** Where the wallet's creator fees from curves gather, as SOL. */
  curveFeeVault: Address;
  poolFeeAuthority: Address;
  /** Where the wallet's creator fees from pools gather, as wrapped SOL. */
  poolFeeVault: Address;
  /** Stands in the creator's place once the coin shares its fees. */
  sharingConfig: Address;
}

/** Seeds are hashed end to end, so the label can carry the index of the pool: a 16-bit zero. */
const FIRST_POOL = 'pool\0\0';

/** Every address of pump.fun's comes from a label, then some addresses. */
export async function derive(
  programAddress: Address,
  label: string,
  ...keys: Address[]
): Promise<Address> {
  const seeds = [label, ...keys.map((key) => getAddressEncoder().encode(key))];
  const [address] = await getProgramDerivedAddress({ programAddress, seeds });
  return address;
}

export const wrappedSolOf = (owner: Address): Promise<Address> =>
  tokenAccountOf(owner, WRAPPED_SOL, TOKEN_PROGRAM);
export const curveOf = (mint: Address): Promise<Address> =>
  derive(CURVE_PROGRAM, 'bonding-curve', mint);
export const curveFeeVaultOf = (creator: Address): Promise<Address> =>
  derive(CURVE_PROGRAM, 'creator-vault', creator);
export const globalOf = (program: Address): Promise<Address> =>
  derive(program, program === CURVE_PROGRAM ? 'global' : 'global_config');
export const feeConfigOf = (program: Address): Promise<Address> =>
  derive(FEE_PROGRAM, 'fee_config', program);
export const eventAuthorityOf = (program: Address): Promise<Address> =>
  derive(program, '__event_authority');
export const volumeAccountOf = (program: Address, trader: Address): Promise<Address> =>
  derive(program, 'user_volume_accumulator', trader);

type CoinKey = Pick<Coin, 'mint' | 'wallet' | 'tokenProgram'>;

const MOST_COINS_KEPT = 20_000;
const keptCoins = new Map<string, Coin>();

/** Kept from one wake to the next, since deriving them is most of an idle wake's work. */
export async function coinAddresses(key: CoinKey): Promise<Coin> {
  const name = `${key.mint} ${key.wallet} ${key.tokenProgram}`;
  const coin = keptCoins.get(name) ?? (await deriveCoin(key));
  if (keptCoins.size < MOST_COINS_KEPT) keptCoins.set(name, coin);
  return coin;
}

async function deriveCoin({ mint, wallet, tokenProgram }: CoinKey): Promise<Coin> {
  const poolAuthority = await derive(CURVE_PROGRAM, 'pool-authority', mint);
  const pool = await derive(POOL_PROGRAM, FIRST_POOL, poolAuthority, mint, WRAPPED_SOL);
  const poolFeeAuthority = await derive(POOL_PROGRAM, 'creator_vault', wallet);
  return {
    mint,
    wallet,
    tokenProgram,
    walletTokens: await tokenAccountOf(wallet, mint, tokenProgram),
    walletWrappedSol: await wrappedSolOf(wallet),
    curve: await curveOf(mint),
    pool,
    poolTokens: await tokenAccountOf(pool, mint, tokenProgram),
    poolWrappedSol: await wrappedSolOf(pool),
    curveFeeVault: await curveFeeVaultOf(wallet),
    poolFeeAuthority,
    poolFeeVault: await wrappedSolOf(poolFeeAuthority),
    sharingConfig: await derive(FEE_PROGRAM, 'sharing-config', mint),
  };
}
