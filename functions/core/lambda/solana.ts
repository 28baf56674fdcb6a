import { createSolanaRpc } from '@solana/kit';
import type { SolanaRpc } from '../chain/rpc.ts';
import { chainSettingsSchema } from '../chain/settings.ts';
import { readSecret } from './secrets.ts';

export async function connectSolana(): Promise<SolanaRpc> {
  const { rpcUrl } = chainSettingsSchema.parse(JSON.parse(await readSecret('chain')));
  return createSolanaRpc(rpcUrl);
}
