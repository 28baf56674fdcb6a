import type { Address } from '@solana/kit';
import { TOKEN_PROGRAM, WRAPPED_SOL } from '../../../../functions/core/chain/token.ts';
import { LAMPORTS_PER_SOL } from '../../../../functions/core/money.ts';
import { EMPTY_ACCOUNT, type Bank } from '../bank.ts';
import { addressNamed, associatedAddress, programAddress } from '../derive.ts';
import { mintAccount, newTokenAccount } from '../tokens.ts';
import {
  CURVES,
  feeConfigAddress,
  FEES,
  POOLS,
  STATE_BYTES,
  withState,
  type Kind,
  type States,
} from './state.ts';

const LOADER = 'BPFLoaderUpgradeab1e11111111111111111111111' as Address;

type Tier = States['FeeConfig']['fee_tiers'][number];

const tier = (fromSol: bigint, lp: bigint, protocol: bigint, creator: bigint): Tier => ({
  market_cap_lamports_threshold: fromSol * LAMPORTS_PER_SOL,
  fees: { lp_fee_bps: lp, protocol_fee_bps: protocol, creator_fee_bps: creator },
});

const CURVE_TIERS = [tier(0n, 0n, 95n, 30n)];
/** Mainnet's first, second and last, without the steps between. */
const POOL_TIERS = [tier(0n, 2n, 93n, 30n), tier(420n, 20n, 5n, 95n), tier(98_240n, 20n, 5n, 5n)];

const eight = (role: string): Address[] =>
  Array.from({ length: 8 }, (_, index) => addressNamed(`${role} ${index}`));

/** The accounts that exist before any coin does. They are the same on every run, so no journal holds them. */
export function loadPumpGenesis(bank: Bank): void {
  const load = <K extends Kind>(kind: K, owner: Address, at: Address, fields: States[K]): void => {
    const account = { ...EMPTY_ACCOUNT, owner, lamports: bank.rent(STATE_BYTES[kind]) };
    bank.load(at, withState(account, kind, fields));
  };
  const recipients = eight('fee recipient');
  const reserved = eight('mayhem fee recipient');
  const buyback = { buyback_fee_recipients: eight('buyback'), buyback_basis_points: 5_000n };

  for (const program of [CURVES, POOLS, FEES])
    bank.load(program, {
      ...EMPTY_ACCOUNT,
      lamports: bank.rent(0),
      owner: LOADER,
      executable: true,
    });
  bank.load(WRAPPED_SOL, mintAccount(bank, { tokenProgram: TOKEN_PROGRAM, decimals: 9 }, 0n));
  for (const wallet of [...recipients, ...buyback.buyback_fee_recipients])
    bank.load(wallet, { ...EMPTY_ACCOUNT, lamports: bank.rent(0) });
  for (const wallet of [...recipients, ...reserved, ...buyback.buyback_fee_recipients]) {
    const wrapped = newTokenAccount(bank, wallet, WRAPPED_SOL, TOKEN_PROGRAM);
    bank.load(associatedAddress(wallet, WRAPPED_SOL, TOKEN_PROGRAM), wrapped);
  }

  load('Global', CURVES, programAddress(CURVES, 'global'), {
    ...buyback,
    fee_recipient: recipients[0]!,
    fee_recipients: recipients.slice(1),
    initial_virtual_token_reserves: 1_073_000_000_000_000n,
    initial_virtual_sol_reserves: 30n * LAMPORTS_PER_SOL,
    initial_real_token_reserves: 793_100_000_000_000n,
    token_total_supply: 1_000_000_000_000_000n,
  });
  load('GlobalConfig', POOLS, programAddress(POOLS, 'global_config'), {
    ...buyback,
    protocol_fee_recipients: recipients,
    reserved_fee_recipient: reserved[0]!,
    reserved_fee_recipients: reserved.slice(1),
  });
  load('FeeConfig', FEES, feeConfigAddress(CURVES), { fee_tiers: CURVE_TIERS });
  load('FeeConfig', FEES, feeConfigAddress(POOLS), { fee_tiers: POOL_TIERS });
}
