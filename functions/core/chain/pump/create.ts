import { SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import { ASSOCIATED_TOKEN_PROGRAM_ADDRESS } from '@solana-program/token';
import {
  addEncoderSizePrefix,
  getAddressEncoder,
  getBooleanEncoder,
  getStructEncoder,
  getU32Encoder,
  getU64Encoder,
  getUtf8Encoder,
  type Address,
  type Instruction,
  type ReadonlyUint8Array,
  type TransactionSigner,
} from '@solana/kit';
import { TOKEN_2022_PROGRAM, tokenAccountOf } from '../token.ts';
import { curveOf, derive, eventAuthorityOf, globalOf } from './addresses.ts';
import { pumpInstruction, reads, signs, writes } from './instruction.ts';
import { CURVE_PROGRAM, MAYHEM_PROGRAM } from './programs.ts';

export const PUMP_DECIMALS = 6;

/** A recorded launch took 205,535 with a first buy. The rest is for a memo and for longer text. */
export const CREATE_COMPUTE_UNITS = 300_000;

/** pump.fun refuses anything longer. */
export const MOST_TEXT_BYTES = { name: 32, symbol: 13, uri: 200 } as const;

const CREATE_V2 = 'd6904cec5f8b31b4';

interface NewCoin {
  mint: TransactionSigner;
  payer: TransactionSigner;
  creator: Address;
  name: string;
  symbol: string;
  uri: string;
}

/** A SOL-paired Token-2022 coin with a plain creator fee. The creator does not sign. */
export async function createInstructions(coin: NewCoin): Promise<Instruction[]> {
  for (const field of ['name', 'symbol', 'uri'] as const) {
    if (Buffer.byteLength(coin[field]) > MOST_TEXT_BYTES[field])
      throw new Error(`pump.fun takes a ${field} of at most ${MOST_TEXT_BYTES[field]} bytes.`);
  }
  const mint = coin.mint.address;
  const curve = await curveOf(mint);
  const mayhemVault = await derive(MAYHEM_PROGRAM, 'sol-vault');
  const accounts = [
    signs(coin.mint),
    reads(await derive(CURVE_PROGRAM, 'mint-authority')),
    writes(curve),
    writes(await tokenAccountOf(curve, mint, TOKEN_2022_PROGRAM)),
    reads(await globalOf(CURVE_PROGRAM)),
    signs(coin.payer),
    reads(SYSTEM_PROGRAM_ADDRESS),
    reads(TOKEN_2022_PROGRAM),
    reads(ASSOCIATED_TOKEN_PROGRAM_ADDRESS),
    // The mayhem accounts are required even with the mode off.
    writes(MAYHEM_PROGRAM),
    reads(await derive(MAYHEM_PROGRAM, 'global-params')),
    writes(mayhemVault),
    writes(await derive(MAYHEM_PROGRAM, 'mayhem-state', mint)),
    writes(await tokenAccountOf(mayhemVault, mint, TOKEN_2022_PROGRAM)),
    reads(await eventAuthorityOf(CURVE_PROGRAM)),
    reads(CURVE_PROGRAM),
  ];
  return [pumpInstruction(CURVE_PROGRAM, CREATE_V2, accounts, plainCoinArgs(coin))];
}

function plainCoinArgs(coin: NewCoin): ReadonlyUint8Array {
  const text = addEncoderSizePrefix(getUtf8Encoder(), getU32Encoder());
  return getStructEncoder([
    ['name', text],
    ['symbol', text],
    ['uri', text],
    ['creator', getAddressEncoder()],
    ['mayhem', getBooleanEncoder()],
    ['cashback', getBooleanEncoder()],
    ['ownCreatorBps', getU64Encoder()],
    ['holderRewards', getBooleanEncoder()],
  ]).encode({ ...coin, mayhem: false, cashback: false, ownCreatorBps: 0n, holderRewards: false });
}
