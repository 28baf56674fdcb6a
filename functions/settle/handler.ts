import type { Context } from 'aws-lambda';
import * as z from 'zod';
import { addressSchema } from '../core/chain/address.ts';
import { database } from '../core/lambda/database.ts';
import { lambdaHandler } from '../core/lambda/handler.ts';
import { settleJobSchema } from '../core/lambda/jobs.ts';
import { queueHandler } from '../core/lambda/queues.ts';
import { readSecret } from '../core/lambda/secrets.ts';
import { connectSolana } from '../core/lambda/solana.ts';
import { openStore } from '../core/store/store.ts';
import { settleIntents } from './settle.ts';
import { deriveWallet } from './wallet.ts';

const settleMind = queueHandler('settle', settleJobSchema, async ({ mint }, deadline) => {
  const [rpc, seed] = await Promise.all([connectSolana(), readSecret('seed')]);
  return settleIntents(
    { store: openStore(database, mint), rpc, signer: await deriveWallet(seed, mint) },
    deadline,
  );
});

const tellAddress = lambdaHandler(z.object({ walletOf: addressSchema }), async ({ walletOf }) => {
  const { address } = await deriveWallet(await readSecret('seed'), walletOf);
  return { wallet: address };
});

/** Carries a mind's intents to the chain. Invoked directly, it tells `minds launch` a wallet's address. */
export function handler(event: object, context: Context): Promise<unknown> {
  return 'Records' in event ? settleMind(event, context) : tellAddress(event, context);
}
