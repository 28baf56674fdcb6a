import * as z from 'zod';
import { parseDecimal } from '../../../catalog/decimal.ts';
import { nanoUsdSchema } from '../money.ts';

/** Dollars as OpenRouter sends them. The float's own digits are read, and rounded up to a nano-dollar. */
export const costSchema = z
  .number()
  .nonnegative()
  .max(1_000_000)
  .transform((dollars): unknown => parseDecimal(String(dollars), 9, 'round-up'))
  .pipe(nanoUsdSchema);
