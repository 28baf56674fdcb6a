import * as z from 'zod';
import { formatUsd } from '../../../functions/core/money.ts';
import { costSchema } from '../../../functions/core/openrouter/cost.ts';
import { wasNeverSent } from '../../../functions/core/openrouter/never-sent.ts';
import { TEMPLATE_TOKENS } from '../../../functions/core/openrouter/request.ts';
import { NO_ANSWER, type Answer, type Call } from '../call.ts';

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

  return async ({ operation, input }) => {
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

    let response: Response;
    try {
      const headers = { authorization: `Bearer ${key()}`, 'content-type': 'application/json' };
      response = await fetch(`${url}/${operation}`, {
        method: body ? 'POST' : 'GET',
        headers,
        body,
        redirect: 'error',
      });
    } catch (error) {
      // What may have been billed stays counted toward the cap.
      if (!wasNeverSent(error)) return NO_ANSWER;
      committedNanoUsd -= worstCase;
      return { status: 502, body: { error: { code: 502, message: (error as Error).message } } };
    }
    const text = await response
      .clone()
      .text()
      .catch(() => '');
    const billed = billedReply.safeParse(await response.json().catch(() => undefined)).data?.usage
      .cost;
    const turnedAway = response.status >= 400 && response.status < 500;
    if (body) committedNanoUsd += (billed ?? (turnedAway ? 0n : worstCase)) - worstCase;
    const headers = Object.fromEntries(
      [...response.headers].filter(([name]) => ['x-generation-id', 'retry-after'].includes(name)),
    );
    return { status: response.status, headers, body: text };
  };
}

function worstCaseNanoUsd(request: unknown, bytes: number): bigint {
  const { max_tokens, max_completion_tokens, provider } = pricedRequest.parse(request);
  const { prompt, completion, request: perRequest } = provider.max_price;
  const microUsd =
    (bytes + TEMPLATE_TOKENS) * prompt +
    (max_tokens + max_completion_tokens) * completion +
    perRequest * 1e6;
  return BigInt(Math.ceil(microUsd * 1_000));
}
