import * as z from 'zod';
import { parseDecimal } from './decimal.ts';

/** OpenRouter's prices have up to 22 decimals. */
export const PRICE_SCALE = 30;

export const priceSchema = z
  .string()
  .refine((text) => parseDecimal(text, PRICE_SCALE) !== undefined, 'must be a decimal price');

/** US dollars for one token, or for one request. */
const pricesSchema = z.object({
  prompt: priceSchema,
  completion: priceSchema,
  reasoning: priceSchema.optional(),
  cacheRead: priceSchema.optional(),
  cacheWrite: priceSchema.optional(),
  request: priceSchema.optional(),
});
export type Prices = z.infer<typeof pricesSchema>;

export const EXCLUSIONS = {
  router: 'it is a router, not one model',
  alias: 'it is a rolling alias, which changes model without notice',
  stealth: 'it is a stealth model, which will be withdrawn',
  free: 'free models do not last',
  variant: 'it is a variant of another model',
  no_tools: 'it cannot call tools',
  small_context: 'its context is under 16,000 tokens, too small for a tick',
  too_dear: 'a typical decision costs more than $0.05',
} as const;
export type Exclusion = keyof typeof EXCLUSIONS;

export const modelSchema = z.object({
  id: z.string(),
  /** Replies name either this or the id. */
  slug: z.string(),
  contextTokens: z.int(),
  maxOutputTokens: z.int().optional(),
  /** The parameter that caps a reply, if the model lists one. */
  outputParameter: z.enum(['max_tokens', 'max_completion_tokens']).optional(),
  tools: z.boolean(),
  /** It reasons unasked, and can be asked to keep that short. */
  lowEffort: z.boolean().optional(),
  prices: pricesSchema,
  /** Other prices: from a prompt size on, or (size 0) at some hours of the day. */
  tiers: z.array(pricesSchema.extend({ fromPromptTokens: z.int() })).optional(),
  expires: z.iso.date().optional(),
  excluded: z.enum(Object.keys(EXCLUSIONS) as Exclusion[]).optional(),
});
export type Model = z.infer<typeof modelSchema>;

export const snapshotSchema = z.object({ format: z.literal(1), models: z.array(modelSchema) });
export type Snapshot = z.infer<typeof snapshotSchema>;
