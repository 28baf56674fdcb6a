import * as z from 'zod';
import { addressSchema } from './address.ts';

/** The `chain` secret. An RPC address usually has a key in it. */
export const chainSettingsSchema = z.object({
  rpcUrl: z.url(),
  /** Where the purse's share goes. Until it is set, the share waits in each mind's wallet. */
  keeperWallet: addressSchema.optional(),
});
export type ChainSettings = z.infer<typeof chainSettingsSchema>;
