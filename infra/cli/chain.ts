import type { Address } from '@solana/kit';
import { connectRpc } from '../../functions/core/chain/connect.ts';
import {
  FEE_PAYER_LEAST_LAMPORTS,
  FEE_PAYER_TARGET_LAMPORTS,
} from '../../functions/core/chain/fee-payer.ts';
import { inTime, type SolanaRpc } from '../../functions/core/chain/rpc.ts';
import { chainSettingsSchema, type ChainSettings } from '../../functions/core/chain/settings.ts';
import { formatSol } from '../../functions/core/money.ts';
import { askSettle } from './invoke.ts';
import type { Platform } from './platform.ts';
import { findSecret } from './secrets.ts';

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
