import * as z from 'zod';
import type { Trusted } from '../memory/trusted.ts';
import { REFUSALS, type RefusalCode } from '../policy/codes.ts';

export const stepSchema = z.object({
  kind: z.enum(['OBSERVATION', 'INTERPRETATION', 'PLAN', 'DOUBT', 'DECISION']),
  /** Whose words these are. */
  by: z.enum(['platform', 'model']),
  text: z.string(),
  codes: z.array(z.enum(Object.keys(REFUSALS) as RefusalCode[])).optional(),
  signature: z.string().optional(),
});
export type Step = z.infer<typeof stepSchema>;

export type TrustedStep = Step & { text: Trusted };
