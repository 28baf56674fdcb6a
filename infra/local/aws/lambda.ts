import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { awsError, ok, type Answer, type Call } from '../call.ts';
import type { Clock } from '../clock.ts';
import type { Template } from '../template.ts';
import { startPool, type Pool } from '../threads.ts';

/** For a function that the template does not bound. */
const MOST_THREADS = 20;

export interface LocalLambda {
  /** By a function's name or ARN. */
  invoke<Result>(name: string, event: unknown): Promise<Result>;
  warm(name: string): void;
  kill(name: string): Promise<void>;
  serve: (call: Call<{ name: string; event: unknown }>) => Promise<Answer>;
  close(): Promise<void>;
}

interface FunctionProperties {
  Code: { S3Key: string };
  Timeout: number;
  MemorySize: number;
  ReservedConcurrentExecutions?: number;
  Environment: { Variables: Record<string, string> };
}

/** Runs the very bundles that `cdk deploy` ships, with the template's variables, timeouts, memory and concurrency. */
export function startLambda(
  template: Template,
  clock: Clock,
  localEnv: (name: string) => Record<string, string>,
  onLine: (line: string) => void,
): LocalLambda {
  const pools = new Map<string, Pool>();
  const mappings = template.resources<{
    FunctionName: string;
    ScalingConfig?: { MaximumConcurrency: number };
  }>('AWS::Lambda::EventSourceMapping');
  for (const { name, properties } of template.resources<FunctionProperties>(
    'AWS::Lambda::Function',
  )) {
    const moduleUrl = pathToFileURL(
      join(template.assetFolder(properties.Code.S3Key), 'index.mjs'),
    ).href;
    const env = {
      ...properties.Environment.Variables,
      ...localEnv(name),
      AWS_LAMBDA_FUNCTION_NAME: name,
    };
    const mapping = mappings.find((each) => each.properties.FunctionName === name)?.properties;
    pools.set(
      name,
      startPool({
        moduleUrl,
        env,
        clock,
        onLine,
        timeoutMs: properties.Timeout * 1_000,
        memoryMb: properties.MemorySize,
        mostThreads:
          properties.ReservedConcurrentExecutions ??
          mapping?.ScalingConfig?.MaximumConcurrency ??
          MOST_THREADS,
        // Wakes come all at once, and wait for nothing but the processor.
        eagerThreads: mapping ? 1 : Math.min(availableParallelism(), 4),
      }),
    );
  }
  const find = (name: string): Pool | undefined => pools.get(name.split(':').at(-1) ?? '');
  const poolOf = (name: string): Pool => {
    const pool = find(name);
    if (!pool) throw new Error(`The stack has no function ${name}.`);
    return pool;
  };

  return {
    invoke: (name, event) => poolOf(name).invoke(event),
    warm: (name) => poolOf(name).warm(),
    kill: (name) => poolOf(name).kill(),
    async serve({ operation, input: { name, event } }) {
      if (operation === 'GetAccountSettings')
        return ok({ AccountLimit: { ConcurrentExecutions: 1_000 } });
      if (!find(name))
        return awsError('ResourceNotFoundException', `Function not found: ${name}`, 404);
      return poolOf(name)
        .invoke(event)
        .then(ok, (error: Error) => ({
          ...ok({ errorMessage: error.message }),
          headers: { 'x-amz-function-error': 'Unhandled' },
        }));
    },
    async close() {
      await Promise.all([...pools.values()].map((pool) => pool.close()));
    },
  };
}
