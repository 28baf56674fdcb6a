import OpenAI, { APIError } from 'openai';
import * as z from 'zod';
import { boundedFetch } from '../http/bounded-fetch.ts';
import { least, most, nanoUsd, type NanoUsd } from '../money.ts';
import { generationIdSchema } from '../purse/purse.ts';
import { SECOND_MS } from '../time.ts';
import { costSchema } from './cost.ts';
import { wasNeverSent } from './never-sent.ts';

const MOST_REPLY_BYTES = 2_000_000;
const LOOKUP_TIMEOUT_MS = 10 * SECOND_MS;

/** What came back over the wire. `unsent` cannot have been billed; `lost` may have been. */
export type Exchange =
  | { status: number; body: unknown; generationId?: string; retryAfterMs?: number }
  | { status: 'unsent' | 'lost'; generationId?: string };

export type ModelStatus = 'live' | 'gone' | 'unknown';

export interface OpenRouter {
  /** One request, never retried. `onGeneration` is told the id before the body is awaited. */
  chat(
    body: object,
    timeoutMs: number,
    onGeneration?: (id: string) => Promise<void>,
  ): Promise<Exchange>;
  /** `unrecorded`: OpenRouter answered, and has no cost for it. Undefined: the lookup failed. */
  generationCost(generationId: string): Promise<NanoUsd | 'unrecorded' | undefined>;
  modelStatus(modelId: string): Promise<ModelStatus>;
  /** The lesser of the account's credit and the key's limit, of those that this key may see. */
  creditLeft(): Promise<NanoUsd | undefined>;
  /** False too when OpenRouter cannot be asked. */
  refusesKey(): Promise<boolean>;
  /** Today's requests to free models, for the whole account. */
  freeRequests(): Promise<{ limit: number; used: number } | undefined>;
}

const generationSchema = z.object({ data: z.object({ total_cost: costSchema.nullish() }) });
const creditsSchema = z.object({
  data: z.object({ total_credits: costSchema, total_usage: costSchema }),
});
const keySchema = z.object({
  data: z.object({
    limit_remaining: z
      .number()
      .transform((dollars) => Math.max(0, dollars))
      .pipe(costSchema),
  }),
});
const freeRequestsSchema = z.object({
  data: z.object({ free_model_daily_requests: z.object({ limit: z.int(), used: z.int() }) }),
});
const endpointsSchema = z.object({ data: z.object({ endpoints: z.array(z.unknown()) }) });
const notFoundSchema = z.object({
  status: z.literal(404),
  error: z.object({ code: z.literal(404) }),
});

export function connectOpenRouter(baseURL: string, apiKey: string): OpenRouter {
  const client = new OpenAI({
    baseURL,
    apiKey,
    organization: null,
    project: null,
    // A hidden retry is a second bill under one hold.
    maxRetries: 0,
    logLevel: 'off',
    fetch: boundedFetch(MOST_REPLY_BYTES),
  });
  const lookUp = (path: string, query?: object): Promise<unknown> =>
    client
      .get(path, { query, signal: AbortSignal.timeout(LOOKUP_TIMEOUT_MS) })
      .catch((error: unknown) => error);

  return {
    async chat(body, timeoutMs, onGeneration) {
      let response: Response;
      try {
        const signal = AbortSignal.timeout(timeoutMs);
        response = await client.post('/chat/completions', { body, signal }).asResponse();
      } catch (error) {
        return failedExchange(error);
      }
      const { generationId, retryAfterMs } = readHeaders(response.headers);
      if (generationId) await onGeneration?.(generationId);
      return response.json().then(
        (reply: unknown) => ({ status: response.status, body: reply, generationId, retryAfterMs }),
        () => ({ status: 'lost', generationId }),
      );
    },

    async generationCost(id) {
      const reply = await lookUp('/generation', { id });
      if (notFoundSchema.safeParse(reply).success) return 'unrecorded';
      const generation = generationSchema.safeParse(reply).data?.data;
      return generation && (generation.total_cost ?? 'unrecorded');
    },

    async creditLeft() {
      const [credits, key] = await Promise.all([lookUp('/credits'), lookUp('/key')]);
      const account = creditsSchema.safeParse(credits).data?.data;
      const known = [
        account && most(0n, account.total_credits - account.total_usage),
        keySchema.safeParse(key).data?.data.limit_remaining,
      ].filter((left) => left !== undefined);
      return known.length > 0 ? nanoUsd(least(...known)) : undefined;
    },

    async refusesKey() {
      const reply = await lookUp('/key');
      return reply instanceof APIError && reply.status === 401;
    },

    async freeRequests() {
      return freeRequestsSchema.safeParse(await lookUp('/key')).data?.data
        .free_model_daily_requests;
    },

    async modelStatus(modelId) {
      const reply = await lookUp(`/models/${modelId}/endpoints`);
      if (notFoundSchema.safeParse(reply).success) return 'gone';
      const endpoints = endpointsSchema.safeParse(reply).data?.data.endpoints;
      if (!endpoints) return 'unknown';
      return endpoints.length > 0 ? 'live' : 'gone';
    },
  };
}

function failedExchange(error: unknown): Exchange {
  if (error instanceof APIError && typeof error.status === 'number') {
    return { status: error.status, body: { error: error.error }, ...readHeaders(error.headers) };
  }
  return { status: wasNeverSent(error) ? 'unsent' : 'lost' };
}

function readHeaders(headers: Headers | undefined): {
  generationId?: string;
  retryAfterMs?: number;
} {
  return {
    generationId: generationIdSchema.safeParse(headers?.get('x-generation-id')).data,
    retryAfterMs: Number(headers?.get('retry-after')) * SECOND_MS || undefined,
  };
}
