import { connectOpenRouter, type OpenRouter } from '../../functions/core/openrouter/client.ts';
import type { Platform } from './platform.ts';
import { findSecret } from './aws/secrets.ts';

/** With the key and the route that the functions use. */
export async function openRouterOf(platform: Platform): Promise<OpenRouter | undefined> {
  const key = await findSecret(platform, 'openrouter');
  return key ? connectOpenRouter(platform.outputs.openRouterUrl, key) : undefined;
}
