import { createHash } from 'node:crypto';
import {
  AuthorityType,
  getInitializeMint2Instruction,
  getMintToInstruction,
  getSetAuthorityInstruction,
} from '@solana-program/token';
import { AccountRole, createNoopSigner, type Address, type Instruction } from '@solana/kit';
import { TOKEN_2022_PROGRAM } from '../../../../functions/core/chain/token.ts';
import { EMPTY_ACCOUNT, type Bank } from '../bank.ts';
import { associatedAddress, bytesOf } from '../derive.ts';
import { Refusal } from '../errors.ts';
import { invoke } from '../invoke.ts';
import { allocate, openAssociated, topUpRent } from './calls.ts';
import type { Checked } from './check.ts';
import { curveIdl, refuse, refuseAsAnchor, structCodec } from './idl.ts';
import { CURVES, readState, STATE_BYTES, writeState } from './state.ts';

interface CreateArgs {
  name: string;
  symbol: string;
  uri: string;
  creator: Address;
  is_mayhem_mode: boolean;
  is_cashback_enabled: { 0: boolean };
  is_holder_reward: { 0: boolean };
}

const DECIMALS = 6;
const MINT_WITH_POINTER_BYTES = 234;
/** The metadata extension's header, its two addresses and its empty list of extras. */
const METADATA_FRAME_BYTES = 4 + 64 + 4;
/** Token-2022 pads a mint that would be exactly as long as a multisig. */
const MULTISIG = { bytes: 355, paddedBytes: 357 };
const INITIALIZE_METADATA_POINTER = [39, 0];
const IN_2022 = { programAddress: TOKEN_2022_PROGRAM };

export function createCoin(bank: Bank, checked: Checked): void {
  const { key } = checked;
  const args = checked.args as unknown as CreateArgs;
  if (Buffer.byteLength(args.name) > 32) refuse(curveIdl(), 'NameTooLong');
  if (Buffer.byteLength(args.symbol) > 13) refuse(curveIdl(), 'SymbolTooLong');
  if (Buffer.byteLength(args.uri) > 200) refuse(curveIdl(), 'UriTooLong');
  if (args.creator === EMPTY_ACCOUNT.owner) refuse(curveIdl(), 'CreatorShouldNotBeZero');
  if (args.is_mayhem_mode || args.is_cashback_enabled[0] || args.is_holder_reward[0])
    throw new Refusal('InvalidArgument', 'The local chain launches only plain coins.');
  const mayhemTokens = associatedAddress(key('sol_vault'), key('mint'), TOKEN_2022_PROGRAM);
  if (key('mayhem_token_vault') !== mayhemTokens)
    refuseAsAnchor('ConstraintSeeds', 'mayhem_token_vault');

  const global = readState(bank, 'Global', key('global'));
  const curve = key('bonding_curve');
  createMint(bank, checked);
  allocate(bank, key('user'), curve, { owner: CURVES, bytes: STATE_BYTES.BondingCurve });
  writeState(bank, 'BondingCurve', curve, {
    virtual_token_reserves: global.initial_virtual_token_reserves,
    virtual_quote_reserves: global.initial_virtual_sol_reserves,
    real_token_reserves: global.initial_real_token_reserves,
    token_total_supply: global.token_total_supply,
    creator: args.creator,
  });

  const mint = key('mint');
  const token = openAssociated(bank, key('user'), curve, mint);
  const mintAuthority = createNoopSigner(key('mint_authority'));
  const giveUp = { authorityType: AuthorityType.MintTokens, newAuthority: null };
  invoke(
    bank,
    getMintToInstruction(
      { mint, token, mintAuthority, amount: global.token_total_supply },
      IN_2022,
    ),
    getSetAuthorityInstruction({ owned: mint, owner: mintAuthority, ...giveUp }, IN_2022),
  );
}

/** A Token-2022 mint that carries its own name, symbol and address of metadata. */
function createMint(bank: Bank, { key, args }: Checked): void {
  const mint = key('mint');
  const authority = key('mint_authority');
  const texts = ['name', 'symbol', 'uri'].map((name) => ({ name, type: 'string' }));
  const text = structCodec(curveIdl(), texts).encode(args);
  allocate(bank, key('user'), mint, { owner: TOKEN_2022_PROGRAM, bytes: MINT_WITH_POINTER_BYTES });
  const bytes = MINT_WITH_POINTER_BYTES + METADATA_FRAME_BYTES + text.length;
  topUpRent(bank, key('user'), mint, bytes === MULTISIG.bytes ? MULTISIG.paddedBytes : bytes);

  const mintMeta = { address: mint, role: AccountRole.WRITABLE };
  const authorityMeta = { address: authority, role: AccountRole.READONLY_SIGNER };
  const pointAtItself: Instruction = {
    ...IN_2022,
    accounts: [mintMeta],
    data: Uint8Array.from([...INITIALIZE_METADATA_POINTER, ...Buffer.alloc(32), ...bytesOf(mint)]),
  };
  const hash = createHash('sha256').update('spl_token_metadata_interface:initialize_account');
  const writeMetadata: Instruction = {
    ...IN_2022,
    accounts: [mintMeta, authorityMeta, mintMeta, authorityMeta],
    data: Uint8Array.from([...hash.digest().subarray(0, 8), ...text]),
  };
  const initialize = { mint, decimals: DECIMALS, mintAuthority: authority };
  invoke(bank, pointAtItself, getInitializeMint2Instruction(initialize, IN_2022), writeMetadata);
}
