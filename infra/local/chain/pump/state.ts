import type { Address } from '@solana/kit';
import { EMPTY_ACCOUNT, type Bank, type ChainAccount } from '../bank.ts';
import { bytesOf, programAddress } from '../derive.ts';
import type { Idl } from './idl-types.ts';
import { curveIdl, definedCodec, poolIdl, refuseAsAnchor, type Fields } from './idl.ts';

export const CURVES = '6EF8rrecthR5Dkzon8Nwu78hRvfCKubJ14M5uBEwF6P' as Address;
export const POOLS = 'pAMMBay6oceH9fJKBRHGP5D4bD4sWpmSwMn52FMfXEA' as Address;
export const FEES = 'pfeeUxB6jkeY1Hxd7CsFCAjcbHA9rWtchMGdZ6VojVZ' as Address;

export type Fees = Record<'lp_fee_bps' | 'protocol_fee_bps' | 'creator_fee_bps', bigint>;

interface Buyback {
  buyback_fee_recipients: Address[];
  buyback_basis_points: bigint;
}

/** The fields that the stand-in uses, under the IDL's names. */
export interface States {
  Global: Buyback & {
    fee_recipient: Address;
    fee_recipients: Address[];
    initial_virtual_token_reserves: bigint;
    initial_virtual_sol_reserves: bigint;
    initial_real_token_reserves: bigint;
    token_total_supply: bigint;
  };
  GlobalConfig: Buyback & {
    protocol_fee_recipients: Address[];
    reserved_fee_recipient: Address;
    reserved_fee_recipients: Address[];
  };
  FeeConfig: { fee_tiers: { market_cap_lamports_threshold: bigint; fees: Fees }[] };
  UserVolumeAccumulator: { user: Address };
  BondingCurve: {
    virtual_token_reserves: bigint;
    virtual_quote_reserves: bigint;
    real_token_reserves: bigint;
    real_quote_reserves: bigint;
    token_total_supply: bigint;
    complete: boolean;
    creator: Address;
    creator_fee: bigint;
  };
  Pool: {
    creator: Address;
    base_mint: Address;
    quote_mint: Address;
    pool_base_token_account: Address;
    pool_quote_token_account: Address;
    coin_creator: Address;
    is_mayhem_mode: boolean;
    virtual_quote_reserves: bigint;
    creator_fees: bigint;
  };
}
export type Kind = keyof States;

/** As on mainnet, where accounts have room to spare. */
export const STATE_BYTES: Record<Kind, number> = {
  Global: 1_087,
  GlobalConfig: 949,
  FeeConfig: 4_097,
  UserVolumeAccumulator: 137,
  BondingCurve: 151,
  Pool: 301,
};

const idlOf = (kind: Kind): Idl =>
  kind === 'Pool' || kind === 'GlobalConfig' ? poolIdl() : curveIdl();
const discriminatorOf = (kind: Kind): Buffer =>
  Buffer.from(idlOf(kind).accounts.find(({ name }) => name === kind)!.discriminator);

function decode(kind: Kind, data: Buffer): Fields {
  return definedCodec(idlOf(kind), kind).decode(Buffer.concat([data], STATE_BYTES[kind]), 8);
}

export function findState<K extends Kind>(
  bank: Bank,
  kind: K,
  address: Address,
): States[K] | undefined {
  const account = bank.get(address);
  const owner = kind === 'FeeConfig' ? FEES : idlOf(kind).address;
  if (account?.owner !== owner || !discriminatorOf(kind).equals(account.data.subarray(0, 8)))
    return undefined;
  return decode(kind, account.data) as unknown as States[K];
}

export function readState<K extends Kind>(bank: Bank, kind: K, address: Address): States[K] {
  return findState(bank, kind, address) ?? refuseAsAnchor('AccountNotInitialized', kind);
}

/** `account` with some fields changed. In a new account the rest are zero. */
export function withState<K extends Kind>(
  account: ChainAccount,
  kind: K,
  fields: Partial<States[K]>,
): ChainAccount {
  const data = Buffer.concat([account.data], Math.max(account.data.length, STATE_BYTES[kind]));
  data.set(discriminatorOf(kind));
  definedCodec(idlOf(kind), kind).write({ ...decode(kind, data), ...fields }, data, 8);
  return { ...account, data };
}

export function writeState<K extends Kind>(
  bank: Bank,
  kind: K,
  address: Address,
  fields: Partial<States[K]>,
): void {
  bank.put(address, withState(bank.get(address) ?? EMPTY_ACCOUNT, kind, fields));
}

export const curveAddress = (mint: Address): Address =>
  programAddress(CURVES, 'bonding-curve', bytesOf(mint));
export const feeConfigAddress = (program: Address): Address =>
  programAddress(FEES, 'fee_config', bytesOf(program));
