import { FEE_PAYER_LEAST_LAMPORTS } from '../core/chain/fee-payer.ts';
import { inTime } from '../core/chain/rpc.ts';
import { readSecret } from '../core/lambda/secrets.ts';
import { connectSolana } from '../core/lambda/solana.ts';
import { report } from '../core/lambda/telemetry.ts';
import { formatSol } from '../core/money.ts';
import { deriveFeePayer } from './keys.ts';

export async function watchFeePayer(): Promise<void> {
  const [{ rpc }, { address }] = await Promise.all([
    connectSolana(),
    readSecret('seed').then(deriveFeePayer),
  ]);
  const { value } = await rpc.getBalance(address).send(inTime());
  if (value < FEE_PAYER_LEAST_LAMPORTS)
    report('FeePayerLow', { address, balanceSol: formatSol(value) });
}
