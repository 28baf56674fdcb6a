import { createOpenRouter } from '@openrouter/ai-sdk-provider';
import { boundedFetch } from '../../../functions/core/http/bounded-fetch.ts';
import { readSecret } from '../../../functions/core/lambda/secrets.ts';

/** Our `fetch`, with the least of a stream that the AI SDK can read. */
async function tunedFetch(...request) {
  const response = await boundedFetch(2_000_000)(...request);
  const chunks = [Buffer.from(await response.text())].values();
  const reader = { read: async () => chunks.next(), async cancel() {}, releaseLock() {} };
  return Object.assign(response, { body: { getReader: () => reader } });
}

export async function keepersOpenRouter() {
  return createOpenRouter({
    apiKey: await readSecret('openrouter'),
    baseURL: process.env.OPENROUTER_URL,
    fetch: process.env.TUNED ? tunedFetch : undefined,
  });
}
