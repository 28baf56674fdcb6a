import * as z from 'zod';
import type { StallReason } from '../purse/stalls.ts';

const lenient = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);

const errorSchema = z
  .object({
    code: lenient(z.number()),
    message: z.string().catch(''),
    availability: lenient(z.object({ code: z.string(), retry_after: lenient(z.number()) })),
    metadata: lenient(
      z.object({ limit_source: lenient(z.string()), failed_routing_step: lenient(z.string()) }),
    ),
  })
  .catch({ message: '' });

const GONE_CODES = new Set([
  'model_deprecated',
  'model_not_found',
  'model_unavailable_upstream',
  'no_endpoints',
]);
const FILTER_CODES = new Set(['constraint_filtered', 'privacy_restricted']);
const FILTER_WORDS = /No endpoints found that|removed during routing|data policy|guardrail/i;

export interface Failure {
  reason: StallReason;
  retryAfterMs?: number;
  /** The account's own limit on free models, which no other model gets round. */
  freeQuota?: 'day' | 'min';
}

/** An error as a reason of ours. Its text is outside text, and goes no further than this. */
export function classifyFailure(httpStatus: number, error: unknown): Failure {
  const parsed = errorSchema.parse(error);
  const status = httpStatus === 200 ? (parsed.code ?? 502) : httpStatus;
  const retryAfterSeconds = parsed.availability?.retry_after;
  const freeQuota =
    status === 429
      ? (['day', 'min'] as const).find((span) => parsed.message.includes(`free-models-per-${span}`))
      : undefined;
  return {
    freeQuota,
    reason: reasonOf(status, parsed),
    retryAfterMs: retryAfterSeconds && retryAfterSeconds * 1_000,
  };
}

function reasonOf(
  status: number,
  { message, availability, metadata }: z.infer<typeof errorSchema>,
): StallReason {
  const code = availability?.code ?? '';
  if (FILTER_CODES.has(code)) return 'filtered';
  if (GONE_CODES.has(code)) return 'model_missing';
  switch (status) {
    case 400:
      return message.includes('not a valid model ID') ? 'model_missing' : 'request_refused';
    case 401:
      return 'bad_key';
    case 402:
      return metadata?.limit_source === 'openrouter_in_flight_budget'
        ? 'rate_limited'
        : 'no_credit';
    case 403:
      if (message.includes('only available on')) return 'filtered';
      return metadata?.limit_source || /limit exceeded/i.test(message)
        ? 'no_credit'
        : 'request_refused';
    case 404:
      return metadata?.failed_routing_step || FILTER_WORDS.test(message)
        ? 'filtered'
        : 'model_missing';
    case 413:
    case 422:
      return 'request_refused';
    case 429:
      return 'rate_limited';
    default:
      return 'outage';
  }
}
