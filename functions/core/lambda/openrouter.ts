import { connectOpenRouter, type OpenRouter } from '../openrouter/client.ts';
import { redactJson } from '../redaction/held-secrets.ts';
import { OPENROUTER_URL_VARIABLE, variable } from './environment.ts';
import { findSecret, forgetSecret } from './secrets.ts';

let connected: { key: string; openRouter: OpenRouter } | undefined;

/** Undefined until the keeper has set a key. */
export async function keepersOpenRouter(): Promise<OpenRouter | undefined> {
  const key = await findSecret('openrouter');
  if (!key) return undefined;
  if (connected?.key !== key)
    connected = { key, openRouter: connectOpenRouter(variable(OPENROUTER_URL_VARIABLE), key) };
  const { openRouter } = connected;
  return {
    ...openRouter,
    // All that a model is shown passes here, and all that it says, which is what gets stored and published.
    async chat(body, ...rest) {
      const exchange = await openRouter.chat(redactJson(body), ...rest);
      if (exchange.status === 401) forgetSecret('openrouter');
      return 'body' in exchange ? { ...exchange, body: redactJson(exchange.body) } : exchange;
    },
  };
}
