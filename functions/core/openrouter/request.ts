import { formatDecimal } from '../../../catalog/decimal.ts';
import { PRICE_SCALE, type Model } from '../../../catalog/model.ts';
import { ceilingRates, costNanoUsd, usdPerMillion, type Rates } from '../../../catalog/pricing.ts';
import { least, nanoUsd, type NanoUsd } from '../money.ts';
import { savingsFields, type Savings } from './savings.ts';

const MOST_OUTPUT_TOKENS = 4_096;
/** Above Anthropic's least reasoning budget, and enough for a decision. */
const LEAST_OUTPUT_TOKENS = 1_200;
/** What a host's chat template and tool preamble add. */
export const TEMPLATE_TOKENS = 600;

export interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

export type Message =
  | { role: 'system' | 'user'; content: string }
  | {
      role: 'assistant';
      content: string | null;
      tool_calls?: ToolCall[];
      reasoning_details?: unknown[];
    }
  | { role: 'tool'; tool_call_id: string; content: string };

export interface ToolDefinition {
  type: 'function';
  function: { name: string; description: string; parameters: object };
}

export interface Conversation {
  tools: ToolDefinition[];
  messages: Message[];
}

export interface PricedCall {
  body: object;
  worstCaseNanoUsd: NanoUsd;
}

export interface Quote {
  /** The worst case with the shortest useful reply. */
  leastNanoUsd: NanoUsd;
  /** The call with the longest reply whose worst case fits the budget. */
  within(budget: NanoUsd): PricedCall;
}

export function quoteCall(model: Model, conversation: Conversation, savings: Savings = {}): Quote {
  // No tokenizer makes more than a token of a byte.
  const promptTokens = Buffer.byteLength(JSON.stringify(conversation)) + TEMPLATE_TOKENS;
  const rates = ceilingRates(model, promptTokens);
  // Any prompt may miss the cache and be written to it, and a flex call may be served at the usual price.
  const held = savings.willBeRead === false ? rates : { ...rates, prompt: rates.cacheWrite };
  const worstCase = (outputTokens: bigint): NanoUsd =>
    nanoUsd(costNanoUsd(held, BigInt(promptTokens), outputTokens));
  const longest = BigInt(Math.min(MOST_OUTPUT_TOKENS, model.maxOutputTokens ?? Infinity));
  const shortest = least(longest, BigInt(LEAST_OUTPUT_TOKENS));
  return {
    leastNanoUsd: worstCase(shortest),
    within(budget) {
      let outputTokens = longest;
      while (outputTokens > shortest && worstCase(outputTokens) > budget) {
        outputTokens -= least(128n, outputTokens - shortest);
      }
      return {
        body: {
          ...requestBody(model, conversation, rates, Number(outputTokens)),
          ...savingsFields(model, savings),
        },
        worstCaseNanoUsd: worstCase(outputTokens),
      };
    },
  };
}

/** Never has `models`, which would let OpenRouter answer with another. */
function requestBody(
  model: Model,
  conversation: Conversation,
  rates: Rates,
  outputTokens: number,
): object {
  return {
    model: model.id,
    tools: conversation.tools.length > 0 ? conversation.tools : undefined,
    messages: conversation.messages,
    [model.outputParameter ?? 'max_tokens']: outputTokens,
    reasoning: model.lowEffort ? { effort: 'low' } : undefined,
    plugins: [
      { id: 'web', enabled: false },
      { id: 'context-compression', enabled: false },
    ],
    provider: {
      // Without it a host may drop the tools. With it, an unlisted cap would match no host.
      require_parameters: model.outputParameter !== undefined,
      max_price: {
        prompt: usdPerMillion(rates.prompt),
        completion: usdPerMillion(rates.completion),
        request: rates.request > 0n ? formatDecimal(rates.request, PRICE_SCALE) : undefined,
      },
    },
  };
}
