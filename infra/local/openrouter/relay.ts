import * as z from 'zod';
import { exchange, type HttpReply } from '../../../functions/core/http/exchange.ts';
import { formatUsd } from '../../../functions/core/money.ts';
import { costSchema } from '../../../functions/core/openrouter/cost.ts';
import { wasNeverSent } from '../../../functions/core/openrouter/never-sent.ts';
import { TEMPLATE_TOKENS } from '../../../functions/core/openrouter/request.ts';
import { MINUTE_MS } from '../../../functions/core/time.ts';
import { NO_ANSWER, type Answer, type Call } from '../call.ts';

/** Both are past what any function accepts, so that the function's own limits are what is met. */
const MOST_REPLY_BYTES = 8_000_000;
const LONGEST_CALL_MS = 15 * MINUTE_MS;
/** A write to the prompt cache costs a quarter more than the prompt's price. */
const CACHE_WRITE_RATE = 1.25;

export interface RelaySpec {
  url: string;
  key: () => string;
  capNanoUsd?: bigint;
}

const pricedRequest = z.object({
  max_tokens: z.number().default(0),
  max_completion_tokens: z.number().default(0),
  provider: z.object({
    max_price: z.object({
      prompt: z.coerce.number(),
      completion: z.coerce.number(),
      request: z.coerce.number().default(0),
    }),
  }),
});
const billedReply = z.object({ usage: z.object({ cost: costSchema }) });

/**
 * Passes calls on to a real OpenRouter, or to the keeper's own server. Play money and a clock that
 * can be moved make a mind's own ceilings no limit on real dollars, so the cap is kept here.
 */
export function relayTo({ url, key, capNanoUsd }: RelaySpec): (call: Call) => Promise<Answer> {
  let committedNanoUsd = 0n;

  return async ({ operation, input, authorization = `Bearer ${key()}` }) => {
    const body = operation === 'chat/completions' ? JSON.stringify(input) : undefined;
    const worstCase = body ? worstCaseNanoUsd(input, Buffer.byteLength(body)) : 0n;
    if (body && capNanoUsd !== undefined && committedNanoUsd + worstCase > capNanoUsd) {
      const message = `minds dev has reached its cap of $${formatUsd(capNanoUsd)}.`;
      return {
        status: 402,
        body: { error: { code: 402, message, metadata: { limit_source: 'openrouter_key_limit' } } },
      };
    }
    committedNanoUsd += worstCase;

    let response: HttpReply;
    try {
      response = await exchange({
        url: `${url}/${operation}`,
        method: body ? 'POST' : 'GET',
        headers: { authorization, 'content-type': 'application/json' },
        body,
        mostBytes: MOST_REPLY_BYTES,
        timeoutMs: LONGEST_CALL_MS,
      });
    } catch (error) {
      // What may have been billed stays counted toward the cap.
      if (!wasNeverSent(error)) return NO_ANSWER;
      committedNanoUsd -= worstCase;
      return { status: 502, body: { error: { code: 502, message: (error as Error).message } } };
    }
    const text = await response.bytes().then(String, () => '');
    const billed = billedIn(text);
    const turnedAway = response.status >= 400 && response.status < 500;
    if (body) committedNanoUsd += (billed ?? (turnedAway ? 0n : worstCase)) - worstCase;
    const headers = Object.fromEntries(
      Object.entries(response.headers).filter(([name]) =>
        ['x-generation-id', 'retry-after'].includes(name),
      ),
    ) as Record<string, string>;
    return { status: response.status, headers, body: text };
  };
}

function billedIn(text: string): bigint | undefined {
  try {
    return billedReply.parse(JSON.parse(text)).usage.cost;
  } catch {
    return undefined;
  }
}

function worstCaseNanoUsd(request: unknown, bytes: number): bigint {
  const { max_tokens, max_completion_tokens, provider } = pricedRequest.parse(request);
  const { prompt, completion, request: perRequest } = provider.max_price;
  const microUsd =
    (bytes + TEMPLATE_TOKENS) * prompt * CACHE_WRITE_RATE +
    (max_tokens + max_completion_tokens) * completion +
    perRequest * 1e6;
  return BigInt(Math.ceil(microUsd * 1_000));
}
