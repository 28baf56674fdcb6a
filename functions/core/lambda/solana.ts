import { connectRpc } from '../chain/connect.ts';
import type { SolanaRpc } from '../chain/rpc.ts';
import { chainSettingsSchema, type ChainSettings } from '../chain/settings.ts';
import { holdSecrets } from '../redaction/held-secrets.ts';
import { secretsInUrl } from '../redaction/redact.ts';
import { readSecret } from './secrets.ts';

export type Solana = Pick<ChainSettings, 'keeperWallet'> & { rpc: SolanaRpc };

export async function connectSolana(): Promise<Solana> {
  const { rpcUrl, keeperWallet } = chainSettingsSchema.parse(JSON.parse(await readSecret('chain')));
  holdSecrets(secretsInUrl(rpcUrl));
  return { rpc: connectRpc(rpcUrl), keeperWallet };
}
