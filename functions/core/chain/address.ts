import type { Address } from '@solana/kit';
import * as z from 'zod';

/** The shape of an address that we stored or sent ourselves. Typed ones get kit's full check. */
export const addressSchema = z
  .string()
  .regex(/^[1-9A-HJ-NP-Za-km-z]{32,44}$/)
  .transform((text) => text as Address);
