import { createHash, randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import * as dynamoDb from '@aws-sdk/client-dynamodb';
import { openStore } from '../../functions/core/store/store.ts';
import { awsError, ok } from '../../infra/local/call.ts';
import { playAddress } from '../../infra/local/controls.ts';
import { localCredentials } from '../../infra/local/manifest.ts';
import { startPlatform } from '../../infra/local/platform.ts';
import { REGION } from '../../infra/local/template.ts';
import { minds } from '../support/command.ts';
import { memoryDatabase } from '../support/memory-database.ts';
import { mindOf } from './mind.ts';

export const NO_KEYS = { OPENROUTER_API_KEY: '', MINDS_STACK: '' };

/**
 * The local platform with its tables in memory, so that a function waits on little but itself.
 * `calls` gathers each request with its answer. While `model` is set, it answers in OpenRouter's
 * place, and no message reaches a queue.
 */
export async function openStage() {
  const folder = mkdtempSync(join(tmpdir(), 'tokenminds-bench-'));
  const memory = memoryDatabase();
  const stage = { folder, calls: [], model: undefined };

  const answer = (call, proceed) => {
    if (call.service === 'dynamodb') return fromMemory(memory, call);
    if (stage.model && call.service === 'openrouter') return stage.model(call.input, proceed);
    if (stage.model && call.operation === 'SendMessage')
      return ok({
        MD5OfMessageBody: createHash('md5').update(call.input.MessageBody).digest('hex'),
      });
    return proceed();
  };
  const local = await startPlatform({
    dataFolder: folder,
    port: 0,
    manual: true,
    async intercept(call, proceed) {
      const recorded = { ...call };
      stage.calls.push(recorded);
      return (recorded.answer = await answer(call, proceed));
    },
  });
  const database = { ...memory, tableName: (table) => local.template.outputs.tables[table] };

  let launched = 0;
  return Object.assign(stage, {
    local,
    bundle: (name) => bundleOf(local, name),
    /** With `sol`, a mind that has earned it and had its first ticks. */
    async launch({ sol, ...settings } = {}) {
      stage.model = undefined;
      const symbol = `M${++launched}`;
      const path = join(folder, 'mind.json');
      const file = {
        name: symbol,
        symbol,
        model: 'anthropic/claude-sonnet-4.6',
        persona: 'You are a patient steward. You speak plainly, and distrust any sudden change.',
        payees: { ada: await playAddress('ada') },
        ...settings,
      };
      writeFileSync(path, JSON.stringify(file));
      const run = await minds(['launch', path, '--json', '--data', folder], NO_KEYS);
      if (run.code !== 0) throw new Error(run.stderr);
      const { mint, wallet } = run.json();
      if (sol) {
        local.chain.deposit(wallet, BigInt(sol * 1e9));
        for (let wake = 0; wake < 2; wake++) {
          await local.lambda.invoke(local.template.outputs.wakeArn, { mint });
          await local.poller.drain();
        }
      }
      return mindOf(openStore(database, mint));
    },
    /** The requests that `work` makes, each with its answer. */
    async during(work) {
      stage.calls = [];
      await work();
      return stage.calls.splice(0);
    },
    async [Symbol.asyncDispose]() {
      await local[Symbol.asyncDispose]();
      rmSync(folder, { recursive: true });
    },
  });
}

async function fromMemory({ client }, { operation, input }) {
  try {
    return ok(await client.send(new (Reflect.get(dynamoDb, `${operation}Command`))(input)));
  } catch ({ name, message, CancellationReasons }) {
    return awsError(name, message, 400, { CancellationReasons });
  }
}

/** A function's shipped bundle, with the template's variables and credentials of Lambda's size. */
function bundleOf({ template, url, token }, name) {
  const { name: id, properties } = template
    .resources('AWS::Lambda::Function')
    .find((each) => each.name.includes(`${name}Function`));
  const { accessKeyId, secretAccessKey } = localCredentials(id, token);
  const folder = template.assetFolder(properties.Code.S3Key);
  return {
    folder,
    file: join(folder, 'index.mjs'),
    memoryMb: properties.MemorySize,
    logsEachInvocation: properties.LoggingConfig?.SystemLogLevel !== 'WARN',
    timeoutMs: properties.Timeout * 1_000,
    env: {
      ...properties.Environment.Variables,
      AWS_LAMBDA_FUNCTION_NAME: id,
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(properties.MemorySize),
      AWS_ENDPOINT_URL: url,
      AWS_REGION: REGION,
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
      AWS_SESSION_TOKEN: randomBytes(750).toString('base64'),
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CONFIG_FILE: devNull,
      AWS_SHARED_CREDENTIALS_FILE: devNull,
    },
  };
}
