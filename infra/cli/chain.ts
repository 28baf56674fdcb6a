import { SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import type { Address } from '@solana/kit';
import { readAccounts } from '../../functions/core/chain/accounts.ts';
import { connectRpc } from '../../functions/core/chain/connect.ts';
import {
  FEE_PAYER_LEAST_LAMPORTS,
  FEE_PAYER_TARGET_LAMPORTS,
} from '../../functions/core/chain/fee-payer.ts';
import { inTime, type SolanaRpc } from '../../functions/core/chain/rpc.ts';
import { chainSettingsSchema, type ChainSettings } from '../../functions/core/chain/settings.ts';
import type { Accounts } from '../../functions/core/chain/token.ts';
import { LAUNCH_RECORD } from '../../functions/core/mind/launch-record.ts';
import { formatSol } from '../../functions/core/money.ts';
import { withBatchedReads } from './aws/batched-reads.ts';
import { allMinds, forEachMind } from './find-mind.ts';
import { askSettle } from './invoke.ts';
import type { Platform } from './platform.ts';
import { findSecret } from './aws/secrets.ts';

export async function findChainSettings(platform: Platform): Promise<ChainSettings | undefined> {
  const secret = await findSecret(platform, 'chain');
  return secret === undefined ? undefined : chainSettingsSchema.parse(JSON.parse(secret));
}

/** The same RPC that the functions use. */
export async function chainOf(platform: Platform): Promise<SolanaRpc> {
  const settings = await findChainSettings(platform);
  if (!settings)
    throw new Error(`No Solana RPC is set on ${platform.label}. Run \`minds secrets set\`.`);
  return connectRpc(settings.rpcUrl);
}

export interface FeePayer {
  address: Address;
  balanceSol: string;
  /** What to send it. */
  neededSol: string;
  isLow: boolean;
}

export async function readFeePayer(platform: Platform, rpc: SolanaRpc): Promise<FeePayer> {
  const address = await askSettle(platform, { ask: 'feePayer' });
  const { value } = await rpc
    .getBalance(address)
    .send(inTime())
    .catch((cause: unknown) => {
      throw new Error('The Solana RPC does not answer. Check its address.', { cause });
    });
  const needed = value < FEE_PAYER_TARGET_LAMPORTS ? FEE_PAYER_TARGET_LAMPORTS - value : 0n;
  return {
    address,
    balanceSol: formatSol(value),
    neededSol: formatSol(needed),
    isLow: value < FEE_PAYER_LEAST_LAMPORTS,
  };
}

export function feePayerWords({ address, balanceSol, neededSol }: FeePayer): string {
  return `The fee payer ${address} holds ${balanceSol} SOL. ${neededSol === '0' ? 'That is enough' : `Send it ${neededSol} SOL`} for launches and claims.`;
}

/** SOL that is sent to a program, a mint or a token account is lost. */
export const isWallet = (accounts: Accounts, address: Address): boolean =>
  (accounts.get(address)?.owner ?? SYSTEM_PROGRAM_ADDRESS) === SYSTEM_PROGRAM_ADDRESS;

export async function checkKeeperWallet(
  platform: Platform,
  rpc: SolanaRpc,
  address: Address,
): Promise<void> {
  const refuse = (what: string): Error =>
    new Error(
      `${address} is ${what}. Give a wallet of your own with \`minds secrets set --keeper-wallet\`.`,
    );
  if (!isWallet((await readAccounts(rpc, [address])).accounts, address))
    throw refuse('a program, a mint or a token account');
  const records = await forEachMind(await allMinds(withBatchedReads(platform)), ({ store }) =>
    store.read(LAUNCH_RECORD),
  );
  const owner = records.find(({ wallet }) => wallet === address);
  if (owner) throw refuse(`the wallet of ${owner.symbol}`);
}
