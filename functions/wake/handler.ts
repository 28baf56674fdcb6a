import * as z from 'zod';
import { addressSchema } from '../core/chain/address.ts';
import { database } from '../core/lambda/database.ts';
import { lambdaHandler } from '../core/lambda/handler.ts';
import { send } from '../core/lambda/queues.ts';
import { connectSolana } from '../core/lambda/solana.ts';
import { logger } from '../core/lambda/telemetry.ts';
import { openStore } from '../core/store/store.ts';
import { wake } from './wake.ts';

/** Looks at one mind, books its income, and sends whatever work is due. It calls no model. */
export const handler = lambdaHandler(z.object({ mint: addressSchema }), async ({ mint }) => {
  logger.appendKeys({ mint });
  const woken = await wake(openStore(database, mint), connectSolana);
  for (const dispatch of woken.sent) await send(dispatch);
  return woken;
});
