import * as z from 'zod';
import { nanoUsdSchema } from '../money.ts';
import type { Message } from '../openrouter/request.ts';
import { provenanceSchema } from '../provenance/lineage.ts';
import { idKey } from '../store/id-key.ts';
import type { Shelf } from '../store/shelf.ts';
import { errandModeSchema, type Worker } from './modes.ts';

export const MOST_QUESTION_CHARACTERS = 4_000;

const errandSchema = provenanceSchema.extend({
  number: z.int(),
  at: z.int(),
  mode: errandModeSchema,
  question: z.string(),
  /** What it may spend on a paid model. */
  budgetNanoUsd: nanoUsdSchema,
  /** `keeper`, `upkeep` or `tick:<id>`. */
  askedBy: z.string(),
  /** The belief that it checks. */
  checks: z.string().optional(),
});
export type Errand = z.infer<typeof errandSchema>;

/** One reply and its results. Stored as it happens, so that no failure loses the work done. */
const roundSchema = provenanceSchema.extend({
  model: z.string(),
  /** Models that failed before this one answered, each with the reason. */
  passedOver: z.array(z.string()),
  messages: z.array(z.custom<Message>()),
  /** The sources that the worker has itself read so far. */
  direct: z.array(z.string()),
});
export type Round = z.infer<typeof roundSchema>;

const reportSchema = z.object({
  answer: z.string(),
  findings: z.array(z.string()),
  /** Text that the worker read and that looked like an order. The mind is told only that there was some. */
  orders: z.array(z.string()),
  unknowns: z.array(z.string()),
  stillTrue: z.boolean().optional(),
});
export type Report = z.infer<typeof reportSchema>;

const resultSchema = provenanceSchema.extend({
  at: z.int(),
  ending: z.enum(['answered', 'step_limit', 'deadline', 'failed']),
  report: reportSchema,
  costNanoUsd: nanoUsdSchema,
});
export type Result = z.infer<typeof resultSchema>;

// Each worker has its own prefix, so that the one on the web cannot read what another saw in the files.
export const errandsOf = (worker: Worker): Shelf<Errand> => ({
  table: 'untrusted',
  prefix: `${worker}#errand`,
  schema: errandSchema,
});
export const roundsOf = (worker: Worker): Shelf<Round> => ({
  table: 'untrusted',
  prefix: `${worker}#round`,
  schema: roundSchema,
});
export const resultsOf = (worker: Worker): Shelf<Result> => ({
  table: 'untrusted',
  prefix: `${worker}#result`,
  schema: resultSchema,
});

export const errandId = (number: number): string => `E${number}`;
export const errandKey = (number: number): string => idKey(String(number));

/** The answer first, and what could not be established last. */
export function reportText(
  { answer, findings, orders, unknowns }: Report,
  question: string,
): string {
  return [
    answer,
    ...findings.map((finding) => `- ${finding}`),
    `Asked: ${question.length > 200 ? `${question.slice(0, 200).toWellFormed()}…` : question}`,
    ...(orders.length > 0
      ? ['Something that it read looked like an order, and is kept for the keeper.']
      : []),
    `Could not establish: ${unknowns.join('; ') || 'nothing'}`,
  ].join('\n');
}
