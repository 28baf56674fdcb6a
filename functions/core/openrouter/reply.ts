import * as z from 'zod';
import type { Model } from '../../../catalog/model.ts';
import { nanoUsd, type NanoUsd } from '../money.ts';
import { generationIdSchema } from '../purse/purse.ts';
import type { Exchange } from './client.ts';
import { costSchema } from './cost.ts';
import { classifyFailure, type Failure } from './failure.ts';

/** An errand stores each round in one item. */
const MOST_CONTENT_CHARACTERS = 20_000;

const callSchema = z
  .object({
    id: z.string().max(100).catch(''),
    function: z.object({ name: z.string().catch(''), arguments: z.unknown().optional() }),
  })
  .catch({ id: '', function: { name: '' } });

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  error: z.unknown().optional(),
  message: z
    .object({
      content: z.string().nullish().catch(null),
      tool_calls: z.array(callSchema).nullish(),
      reasoning_details: z.array(z.unknown()).nullish(),
      annotations: z.array(z.unknown()).nullish(),
    })
    .nullish(),
});

const billingSchema = z
  .object({
    id: generationIdSchema.optional().catch(undefined),
    usage: z
      .object({
        cost: costSchema,
        prompt_tokens_details: z
          .object({ cached_tokens: z.int().positive() })
          .optional()
          .catch(undefined),
      })
      .optional()
      .catch(undefined),
  })
  .catch({});

/** A host that has no room says so in the body, when OpenRouter has already sent its headers. */
const noRoomSchema = z.object({
  error: z.object({ code: z.literal(429) }),
  choices: z.never().optional(),
});

const bodySchema = z.object({
  model: z.string().nullish(),
  error: z.unknown().optional(),
  choices: z.array(choiceSchema).nullish(),
  usage: z
    .object({ server_tool_use_details: z.record(z.string(), z.unknown()).nullish() })
    .nullish(),
});

export interface Answer {
  content: string | null;
  calls: z.infer<typeof callSchema>[];
  reasoningDetails?: unknown[];
  searchedWeb: boolean;
}

export interface Reply {
  outcome: { answer: Answer } | { failure: Failure };
  /** Undefined when it is not known, which is never the same as free. */
  costNanoUsd: NanoUsd | undefined;
  cachedTokens?: number;
  generationId: string | undefined;
}

const OUTAGE = { failure: { reason: 'outage' } } as const;

export function readReply(exchange: Exchange, model: Pick<Model, 'id' | 'slug'>): Reply {
  if (!('body' in exchange)) {
    const costNanoUsd = exchange.status === 'unsent' ? nanoUsd(0n) : undefined;
    return { outcome: OUTAGE, costNanoUsd, generationId: exchange.generationId };
  }
  const billing = billingSchema.parse(exchange.body);
  const generationId = exchange.generationId ?? billing.id;
  const outcome = outcomeOf(exchange.status, exchange.body, model);
  // A request turned away is not billed. One that broke after its generation began may be.
  const turnedAway =
    exchange.status >= 400
      ? !(generationId && (exchange.status >= 500 || exchange.status === 408))
      : 'failure' in outcome && noRoomSchema.safeParse(exchange.body).success;
  return {
    outcome:
      'failure' in outcome
        ? {
            failure: {
              ...outcome.failure,
              retryAfterMs: exchange.retryAfterMs ?? outcome.failure.retryAfterMs,
            },
          }
        : outcome,
    costNanoUsd: billing.usage?.cost ?? (turnedAway ? nanoUsd(0n) : undefined),
    cachedTokens: billing.usage?.prompt_tokens_details?.cached_tokens,
    generationId,
  };
}

function outcomeOf(
  status: number,
  rawBody: unknown,
  model: Pick<Model, 'id' | 'slug'>,
): Reply['outcome'] {
  const body = bodySchema.safeParse(rawBody).data;
  const choice = body?.choices?.[0];
  const error = body?.error ?? choice?.error;
  if (status !== 200 || error) return { failure: classifyFailure(status, error) };
  if (!body || !choice) return OUTAGE;

  // A host that could not parse the model's tool call ends so. None of such a reply is used.
  const broken = choice.finish_reason === 'error';
  const isOurs = body.model === model.id || body.model === model.slug;
  if (!isOurs && (body.model || !broken)) return { failure: { reason: 'wrong_model' } };

  const message = broken ? undefined : choice.message;
  const serverToolUse = Object.values(body.usage?.server_tool_use_details ?? {});
  return {
    answer: {
      content: message?.content?.slice(0, MOST_CONTENT_CHARACTERS).toWellFormed() ?? null,
      calls: message?.tool_calls ?? [],
      reasoningDetails: message?.reasoning_details ?? undefined,
      searchedWeb: Boolean(message?.annotations?.length) || serverToolUse.some(Boolean),
    },
  };
}
