import { injectLambdaContext } from '@aws-lambda-powertools/logger/middleware';
import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import type * as z from 'zod';
import { redact } from '../redaction/held-secrets.ts';
import { logger } from './telemetry.ts';

export type Handler<Result> = (event: unknown, context: Context) => Promise<Result>;

/** Parses the event, and tells `work` when Lambda will stop it. */
export function lambdaHandler<Event, Result>(
  schema: z.ZodType<Event>,
  work: (event: Event, deadline: number) => Promise<Result>,
): Handler<Result> {
  return middy<unknown, Result>()
    .use(injectLambdaContext(logger, { resetKeys: true }))
    .onError(({ error }) => {
      logger.error('The invocation failed', { error });
      // Lambda logs what is thrown, and hands it to whoever invoked the function.
      throw new Error(redact(error?.message ?? 'The invocation failed.'));
    })
    .handler((event, context) =>
      work(schema.parse(event), Date.now() + context.getRemainingTimeInMillis()),
    );
}
