import { buildApp } from 'fauxqs';
import type { Answer, Call } from '../call.ts';

// It never listens, and runs in a thread so that its timers follow the platform's clock.
const app = buildApp({ logger: false });

export async function handler({ operation, input }: Call): Promise<Answer> {
  const reply = await app.inject({
    method: 'POST',
    url: '/',
    headers: {
      'content-type': 'application/x-amz-json-1.0',
      'x-amz-target': `AmazonSQS.${operation}`,
    },
    payload: JSON.stringify(input),
  });
  return { status: reply.statusCode, body: reply.body ? reply.json() : {} };
}
