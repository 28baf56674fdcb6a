import { connectOpenRouter, type OpenRouter } from '../openrouter/client.ts';
import { OPENROUTER_URL_VARIABLE, variable } from './environment.ts';
import { findSecret, forgetSecret } from './secrets.ts';

/** Undefined until the keeper has set a key. */
export async function keepersOpenRouter(): Promise<OpenRouter | undefined> {
  const key = await findSecret('openrouter');
  if (!key) return undefined;
  const openRouter = connectOpenRouter(variable(OPENROUTER_URL_VARIABLE), key);
  return {
    ...openRouter,
    async chat(...request) {
      const exchange = await openRouter.chat(...request);
      if (exchange.status === 401) forgetSecret('openrouter');
      return exchange;
    },
  };
}
