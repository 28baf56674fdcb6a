import * as z from 'zod';
import type { Trusted } from '../memory/trusted.ts';
import { REFUSALS, type RefusalCode } from '../policy/codes.ts';

/** The kinds that a model may give its own words. */
export const ownKindSchema = z.enum(['INTERPRETATION', 'PLAN', 'DOUBT']);

export const stepSchema = z.object({
  kind: z.enum(['OBSERVATION', 'INTERPRETATION', 'PLAN', 'DOUBT', 'DECISION']),
  /** Whose words these are. */
  by: z.enum(['platform', 'model']),
  text: z.string(),
  codes: z.array(z.enum(Object.keys(REFUSALS) as RefusalCode[])).optional(),
  about: z.enum(['correction', 'genome']).optional(),
  /** Never stored: a view sets it on the marker that stands for a revoked step. */
  withdrawn: z.boolean().optional(),
  signature: z.string().optional(),
});
export type Step = z.infer<typeof stepSchema>;

export type TrustedStep = Step & { text: Trusted };
