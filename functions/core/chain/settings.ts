import * as z from 'zod';

/** The `chain` secret. An RPC address usually has a key in it. */
export const chainSettingsSchema = z.object({ rpcUrl: z.url() });
export type ChainSettings = z.infer<typeof chainSettingsSchema>;
