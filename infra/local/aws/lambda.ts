import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { awsError, ok, type Answer, type Call } from '../call.ts';
import type { Clock } from '../clock.ts';
import type { Template } from '../template.ts';
import { startPool, type Pool } from '../threads.ts';

const THREADS_A_FUNCTION = 3;

export interface LocalLambda {
  /** By a function's name or ARN. */
  invoke<Result>(name: string, event: unknown): Promise<Result>;
  kill(name: string): Promise<void>;
  serve: (call: Call<{ name: string; event: unknown }>) => Promise<Answer>;
  close(): Promise<void>;
}

interface FunctionProperties {
  Code: { S3Key: string };
  Timeout: number;
  Environment: { Variables: Record<string, string> };
}

/** Runs the very bundles that `cdk deploy` ships, with the template's variables and timeouts. */
export function startLambda(
  template: Template,
  clock: Clock,
  localEnv: (name: string) => Record<string, string>,
  onLine: (line: string) => void,
): LocalLambda {
  const pools = new Map<string, Pool>();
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
    pools.set(
      name,
      startPool({
        moduleUrl,
        env,
        clock,
        onLine,
        timeoutMs: properties.Timeout * 1_000,
        mostThreads: THREADS_A_FUNCTION,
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
    kill: (name) => poolOf(name).kill(),
    async serve({ input: { name, event } }) {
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
