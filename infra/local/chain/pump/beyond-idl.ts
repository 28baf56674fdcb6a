import { createHash } from 'node:crypto';
import { SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import { ASSOCIATED_TOKEN_PROGRAM_ADDRESS } from '@solana-program/token';
import { bytesOf } from '../derive.ts';
import type { Idl, IdlAccount, IdlField, IdlInstruction, IdlSeed } from './idl-types.ts';

// What pump.fun's docs state and the SDKs' IDLs lack: the accounts that trail the curve's buy, and
// the instructions and fields of the October 2026 upgrade.

const label = (text: string): IdlSeed => ({ kind: 'const', value: [...Buffer.from(text)] });
const key = (path: string): IdlSeed => ({ kind: 'account', path });
const u64 = (name: string): IdlField => ({ name, type: 'u64' });

const PAYER: IdlAccount = { name: 'payer', writable: true, signer: true };
const SYSTEM: IdlAccount = { name: 'system_program', address: SYSTEM_PROGRAM_ADDRESS };
const ASSOCIATED: IdlAccount = {
  name: 'associated_token_program',
  address: ASSOCIATED_TOKEN_PROGRAM_ADDRESS,
};
const GLOBAL_CONFIG: IdlAccount = {
  name: 'global_config',
  pda: { seeds: [label('global_config')] },
};
const EVENTS: IdlAccount[] = [
  { name: 'event_authority', pda: { seeds: [label('__event_authority')] } },
  { name: 'program' },
];

const quoteAccountOf = (name: string, owner: string): IdlAccount => ({
  name,
  writable: true,
  pda: {
    seeds: [key(owner), key('quote_token_program'), key('quote_mint')],
    program: { kind: 'const', value: [...bytesOf(ASSOCIATED_TOKEN_PROGRAM_ADDRESS)] },
  },
});

function instruction(name: string, accounts: IdlAccount[], args: IdlField[] = []): IdlInstruction {
  const hash = createHash('sha256').update(`global:${name}`).digest();
  return { name, discriminator: [...hash.subarray(0, 8)], accounts, args };
}

function named<Item extends { name: string }>(items: Item[], name: string): Item {
  const found = items.find((item) => item.name === name);
  if (!found) throw new Error(`pump.fun's IDL has no ${name}.`);
  return found;
}

export function completeCurveIdl(idl: Idl): Idl {
  named(idl.types, 'BondingCurve').type.fields.push(u64('creator_fee'), u64('protocol_fees'));
  named(idl.instructions, 'buy_exact_sol_in').accounts.push(
    { name: 'bonding_curve_v2', pda: { seeds: [label('bonding-curve-v2'), key('mint')] } },
    { name: 'buyback_fee_recipient', writable: true },
  );
  const sweep = instruction('sweep_creator_fee', [
    PAYER,
    { name: 'global', pda: { seeds: [label('global')] } },
    { name: 'base_mint' },
    { name: 'quote_mint' },
    { name: 'quote_token_program' },
    ASSOCIATED,
    SYSTEM,
    {
      name: 'bonding_curve',
      writable: true,
      pda: { seeds: [label('bonding-curve'), key('base_mint')] },
    },
    quoteAccountOf('associated_quote_bonding_curve', 'bonding_curve'),
    {
      name: 'recipient',
      writable: true,
      pda: { seeds: [label('creator-vault'), key('bonding_curve.creator')] },
    },
    quoteAccountOf('associated_quote_recipient', 'recipient'),
    ...EVENTS,
  ]);
  idl.instructions.push(sweep);
  return idl;
}

export function completePoolIdl(idl: Idl): Idl {
  named(idl.types, 'Pool').type.fields.push(
    { name: 'is_holder_reward', type: 'bool' },
    u64('protocol_fees'),
    u64('creator_fees'),
  );
  const buy = named(idl.instructions, 'buy_exact_quote_in').accounts;
  const asInBuy = (...names: string[]): IdlAccount[] => names.map((name) => named(buy, name));
  const sweep = instruction('sweep_creator_fee', [
    PAYER,
    GLOBAL_CONFIG,
    ...asInBuy('pool', 'quote_mint', 'quote_token_program', 'pool_quote_token_account'),
    { name: 'recipient', pda: { seeds: [label('creator_vault'), key('pool.coin_creator')] } },
    quoteAccountOf('recipient_token_account', 'recipient'),
    SYSTEM,
    ASSOCIATED,
    ...EVENTS,
  ]);
  idl.instructions.push(sweep);
  return idl;
}
