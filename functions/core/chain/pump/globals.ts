import type { Address } from '@solana/kit';
import type { Accounts } from '../token.ts';
import { feeConfigOf, globalOf } from './addresses.ts';
import { fieldsOf, type Fields } from './fields.ts';
import { CURVE_PROGRAM, FEE_PROGRAM, POOL_PROGRAM } from './programs.ts';

/** pump.fun rotates its recipients. Any of each list will do, and these are the first. */
export interface PoolGlobal {
  feeRecipient: Address;
  mayhemFeeRecipient: Address;
  buybackRecipient: Address;
  allowsOwnCreatorRate: boolean;
}

export type CurveGlobal = PoolGlobal;

export interface FeeRates {
  liquidityBps: bigint;
  protocolBps: bigint;
  creatorBps: bigint;
}

const TIERS = { count: 65, first: 69, bytes: 40, most: 100 };

function required(fields: Fields | undefined, what: string): Fields {
  if (!fields) throw new Error(`pump.fun's ${what} is missing or has an unknown layout.`);
  return fields;
}

export async function readCurveGlobal(accounts: Accounts): Promise<CurveGlobal> {
  const account = accounts.get(await globalOf(CURVE_PROGRAM));
  const fields = required(fieldsOf(account, CURVE_PROGRAM, 'a7e8e8b1c86c727f'), 'global account');
  return {
    feeRecipient: fields.address(41),
    mayhemFeeRecipient: fields.address(483),
    buybackRecipient: fields.address(741),
    allowsOwnCreatorRate: fields.flag(1045),
  };
}

export async function readPoolGlobal(accounts: Accounts): Promise<PoolGlobal> {
  const account = accounts.get(await globalOf(POOL_PROGRAM));
  const fields = required(fieldsOf(account, POOL_PROGRAM, '95089ccaa0fcb0d9'), 'pool config');
  return {
    feeRecipient: fields.address(57),
    mayhemFeeRecipient: fields.address(385),
    buybackRecipient: fields.address(643),
    allowsOwnCreatorRate: fields.flag(940),
  };
}

/** The rates of the highest tier that a SOL-paired coin has reached, or else of the first. */
export async function readFeeRates(
  accounts: Accounts,
  program: Address,
  marketCapLamports: bigint,
): Promise<FeeRates> {
  const account = accounts.get(await feeConfigOf(program));
  const fields = required(fieldsOf(account, FEE_PROGRAM, '8f3492bbdb7b4c9b'), 'fee schedule');
  const count = fields.u32(TIERS.count);
  if (count === 0 || count > TIERS.most)
    throw new Error(`pump.fun's fee schedule claims to have ${count} tiers.`);
  const offsets = Array.from({ length: count }, (_, tier) => TIERS.first + tier * TIERS.bytes);
  const at = offsets.findLast((offset) => fields.u128(offset) <= marketCapLamports) ?? TIERS.first;
  return {
    liquidityBps: fields.u64(at + 16),
    protocolBps: fields.u64(at + 24),
    creatorBps: fields.u64(at + 32),
  };
}
