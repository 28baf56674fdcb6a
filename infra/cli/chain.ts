import {
  GetSecretValueCommand,
  ResourceNotFoundException,
  SecretsManagerClient,
} from '@aws-sdk/client-secrets-manager';
import { createSolanaRpc } from '@solana/kit';
import type { SolanaRpc } from '../../functions/core/chain/rpc.ts';
import { chainSettingsSchema } from '../../functions/core/chain/settings.ts';
import type { Platform } from './platform.ts';

/** The same RPC that the functions use. */
export async function chainOf({ aws, outputs, label }: Platform): Promise<SolanaRpc> {
  try {
    const { SecretString = '' } = await new SecretsManagerClient(aws).send(
      new GetSecretValueCommand({ SecretId: outputs.secrets.chain }),
    );
    return createSolanaRpc(chainSettingsSchema.parse(JSON.parse(SecretString)).rpcUrl);
  } catch (error) {
    if (!(error instanceof ResourceNotFoundException)) throw error;
    throw new Error(`No Solana RPC is set on ${label}. Run \`minds secrets set\`.`);
  }
}
