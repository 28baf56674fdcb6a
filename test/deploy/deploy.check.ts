import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { ListTablesCommand, RestoreTableToPointInTimeCommand } from '@aws-sdk/client-dynamodb';
import {
  GetFunctionConcurrencyCommand,
  LambdaClient,
  ListEventSourceMappingsCommand,
  ListFunctionsCommand,
} from '@aws-sdk/client-lambda';
import { CreateScheduleGroupCommand, SchedulerClient } from '@aws-sdk/client-scheduler';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { CATALOG } from '../../catalog/read.ts';
import { QUEUES } from '../../functions/core/lambda/environment.ts';
import { messageFor } from '../../functions/core/lambda/message.ts';
import { TABLES } from '../../functions/core/store/shelf.ts';
import { HOUR_MS } from '../../functions/core/time.ts';
import { platformChecks } from '../../infra/cli/doctor/platform-checks.ts';
import { allMinds } from '../../infra/cli/find-mind.ts';
import { readLaunchFile } from '../../infra/cli/launch/launch-file.ts';
import { launchMind } from '../../infra/cli/launch/launch.ts';
import { connect } from '../../infra/cli/platform.ts';
import { copyName, restoreTables } from '../../infra/cli/restore/restore.ts';
import { sqsOf } from '../../infra/cli/aws/sqs.ts';
import { FUNCTIONS } from '../../infra/stack/permissions.ts';
import { person } from '../support/chain.ts';
import { minds as command } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { fitToMoto } from './fit-to-moto.ts';
import { startMoto } from './moto.ts';

// This shows that the stack deploys and that the command finds its parts. Invoke no function and
// send no job here: moto would look for Docker to run it.

const ROOT = join(import.meta.dirname, '../..');
const assembly = scratchFolder();
let moto, platform;

const cdk = (...args) =>
  promisify(execFile)(join(ROOT, 'node_modules/.bin/cdk'), [...args, '--no-notices'], {
    cwd: ROOT,
    env: { PATH: process.env.PATH, HOME: scratchFolder(), ...moto.env },
  }).catch((cause) => {
    throw new Error(`cdk ${args[0]} failed. moto's log ends:\n${moto.log().slice(-4_000)}`, {
      cause,
    });
  });

async function minds(...args) {
  const result = await command([...args, '--stack', 'Tokenminds', '--json']);
  expect(result, result.stderr).toMatchObject({ code: 0 });
  return result.json();
}

/** All of a launch but what needs settle. */
async function launch(symbol) {
  const { persona, settings } = await readLaunchFile(
    join(ROOT, 'examples/owl.yaml'),
    platform.outputs.ceilings,
  );
  const record = {
    mint: person(),
    wallet: person(),
    name: symbol,
    symbol,
    persona,
    model: CATALOG[0],
    token: { program: person(), decimals: 6 },
    launchedAt: Date.now(),
  };
  await launchMind(platform, { record, settings });
  return record;
}

beforeAll(async () => {
  moto = await startMoto();
  for (const [name, value] of Object.entries(moto.env)) vi.stubEnv(name, value);
  vi.stubEnv('AWS_PROFILE', undefined);
  await cdk('synth', '--quiet', '--output', assembly, '-c', 'jobConcurrency=5');
  await cdk('bootstrap', '--app', assembly);
  await fitToMoto(assembly, moto.aws);
  // moto gives a stack that a change set made no outputs.
  await cdk('deploy', '--app', assembly, '--method', 'direct', '--require-approval', 'never');
  platform = await connect({ stack: 'Tokenminds' });
  const group = new CreateScheduleGroupCommand({ Name: platform.outputs.scheduleGroup });
  await new SchedulerClient(moto.aws).send(group);
});
afterAll(() => moto?.stop());

test('the deploy makes every function, and tells each of tables that exist', async () => {
  const { Stacks } = await new CloudFormationClient(moto.aws).send(
    new DescribeStacksCommand({ StackName: 'Tokenminds' }),
  );
  expect(Stacks[0].StackStatus).toBe('CREATE_COMPLETE');
  const lambda = new LambdaClient(moto.aws);
  const { Functions } = await lambda.send(new ListFunctionsCommand());
  const { TableNames } = await platform.database.client.send(new ListTablesCommand());
  expect(Functions).toHaveLength(FUNCTIONS.length);
  expect(new Set(TableNames)).toEqual(new Set(Object.values(platform.outputs.tables)));
  for (const { CodeSize, Environment } of Functions) {
    expect(CodeSize).toBeGreaterThan(50_000);
    const tables = Object.entries(Environment.Variables).filter(([name]) =>
      name.startsWith('TABLE_'),
    );
    expect(tables.length).toBeGreaterThan(0);
    for (const [, name] of tables) expect(TableNames).toContain(name);
  }
  const { EventSourceMappings } = await lambda.send(new ListEventSourceMappingsCommand());
  expect(EventSourceMappings).toHaveLength(QUEUES.length);
  expect(platform.outputs.operations.jobConcurrency).toBe(5);
});

test('the command subscribes the keeper, and doctor finds that and each schedule', async () => {
  await launch('OWL');
  await minds('secrets', 'set', '--alarm-email', 'ada@example.com');
  const checks = platformChecks(platform, await allMinds(platform));
  expect(await checks.alarms()).toBe('go to ada@example.com');
  expect(await checks.schedules()).toBe('1 mind, each with its own');
  expect(await checks.deadLetters()).toBe('none');
});

test('dead letters are listed', async () => {
  const { deadLettersUrl } = platform.outputs.operations.queues.settle;
  const mint = person();
  await sqsOf(platform).send(messageFor({ job: 'settle', mint }, deadLettersUrl));
  expect(await minds('dead-letters', 'list')).toMatchObject([{ queue: 'settle', mint }]);
});

test("a restore puts the stack's own tables back, pauses every mind, and leaves no copy", async () => {
  const { client, tableName } = platform.database;
  const at = Date.now() - HOUR_MS;
  await launch('FOX');
  await minds('fund', 'FOX', '1');
  // moto copies the present whatever time it is given, so the copies are made now, as by a run that was cut short.
  for (const SourceTableName of TABLES.map(tableName)) {
    const TargetTableName = copyName(SourceTableName, at);
    await client.send(new RestoreTableToPointInTimeCommand({ SourceTableName, TargetTableName }));
  }
  await minds('fund', 'FOX', '2');

  const lambda = new LambdaClient(moto.aws);
  const wakeLimit = async () =>
    (
      await lambda.send(
        new GetFunctionConcurrencyCommand({ FunctionName: platform.outputs.wakeArn }),
      )
    ).ReservedConcurrentExecutions;
  const limitsAtWrites = new Set();
  client.middlewareStack.add((next, { commandName }) => async (request) => {
    if (commandName === 'BatchWriteItemCommand') limitsAtWrites.add(await wakeLimit());
    return next(request);
  });
  await restoreTables(platform, { at, withRegistry: false, quietAfterMs: 0 });

  expect(await minds('status', 'FOX')).toMatchObject({ state: 'paused', purseUsd: '1.00' });
  expect(await minds('ledger', 'FOX')).toHaveLength(1);
  expect([limitsAtWrites, await wakeLimit()]).toEqual([new Set([0]), undefined]);
  expect((await client.send(new ListTablesCommand())).TableNames).toHaveLength(TABLES.length);
});
