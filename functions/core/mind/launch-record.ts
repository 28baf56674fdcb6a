import * as z from 'zod';
import { modelSchema } from '../../../catalog/model.ts';
import { addressSchema } from '../chain/address.ts';
import { trustedSchema } from '../memory/trusted.ts';
import type { Doc, Shelf } from '../store/shelf.ts';

const launchRecordSchema = z.object({
  mint: addressSchema,
  wallet: addressSchema,
  name: z.string(),
  symbol: z.string(),
  persona: trustedSchema,
  /** The catalog's entry at launch, which still prices the model if the catalog drops it. */
  model: modelSchema,
  token: z.object({ program: addressSchema, decimals: z.int() }),
  /** How the platform creates the token. A mind that was bound to an existing mint has none. */
  creation: z.object({ launchId: z.string(), uri: z.string() }).optional(),
  launchedAt: z.int(),
});
export type LaunchRecord = z.infer<typeof launchRecordSchema>;

/** Written once, by `minds launch`. No function's role can write its table. */
export const LAUNCH_RECORD: Doc<LaunchRecord> = {
  table: 'registry',
  prefix: 'launch',
  schema: launchRecordSchema,
  single: true,
};

const listingSchema = launchRecordSchema.pick({ mint: true, name: true, symbol: true });
export type Listing = z.infer<typeof listingSchema>;

/** Every mind, keyed by `<SYMBOL> <mint>`, so that listing and finding need no Scan. */
export const DIRECTORY: Shelf<Listing> = {
  table: 'registry',
  prefix: 'directory',
  schema: listingSchema,
  shared: true,
};

export const directoryKey = (symbol: string, mint = ''): string =>
  `${symbol.toUpperCase()} ${mint}`;
