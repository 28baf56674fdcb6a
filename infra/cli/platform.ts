import { resolve } from 'node:path';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { exchange } from '../../functions/core/http/exchange.ts';
import type { Database } from '../../functions/core/store/items.ts';
import type { Controls } from '../local/controls.ts';
import { readJson } from '../local/json-file.ts';
import { localCredentials, manifestPath, type Manifest } from '../local/manifest.ts';
import { REGION } from '../local/template.ts';
import { PLATFORM_OUTPUT, type Outputs } from '../stack/outputs.ts';
import { remark, type GlobalOptions } from './output.ts';
import { readOutputs } from './release.ts';

export const DEFAULT_DATA_FOLDER = '.minds';
const MOST_CONTROL_BYTES = 1_000_000;

export type Control = <Name extends keyof Controls>(
  name: Name,
  input: Parameters<Controls[Name]>[0],
) => Promise<Awaited<ReturnType<Controls[Name]>>>;

/** A deployed stack or a running `minds dev`. Both are reached with the ordinary AWS clients. */
export interface Platform {
  /** For saying where a change went. */
  label: string;
  aws: { endpoint?: string; region?: string; credentials?: ReturnType<typeof localCredentials> };
  outputs: Outputs;
  database: Database;
  now(): number;
  standIn: boolean;
  /** On a local platform alone. */
  control?: Control;
}

export async function connect({ data, stack }: GlobalOptions): Promise<Platform> {
  if (data !== undefined && stack !== undefined)
    throw new Error('Give --data or --stack, not both.');
  const stackName =
    data === undefined ? (stack ?? (process.env.MINDS_STACK || undefined)) : undefined;
  if (stackName !== undefined) return connectStack(stackName);
  const platform = await connectLocal(data ?? DEFAULT_DATA_FOLDER);
  if (platform.standIn) remark('(Thinking here is a stand-in that answers by rules, not a model.)');
  return platform;
}

export async function connectLocal(dataFolder: string): Promise<Platform> {
  const notRunning = (): Error =>
    new Error(
      `No \`minds dev\` is running in ${resolve(dataFolder)}. Start it, or name a platform with --data DIR or --stack NAME.`,
    );
  const manifest = readJson<Manifest>(manifestPath(dataFolder));
  if (!manifest) throw notRunning();
  const { url, token } = manifest;
  const control: Control = async (name, input) => {
    // Not `fetch`, which gives up on a run that takes over five minutes.
    const response = await exchange({
      url: `${url}/${token}/control/${name}`,
      method: 'POST',
      headers: {},
      body: JSON.stringify(input),
      mostBytes: MOST_CONTROL_BYTES,
    }).catch(() => Promise.reject(notRunning()));
    const reply = JSON.parse(String(await response.bytes()));
    if (response.status !== 200) throw new Error(reply.message);
    return reply.result;
  };
  const { outputs, offsetMs, standIn } = await control('info', {}).catch(() =>
    Promise.reject(notRunning()),
  );
  const aws = { endpoint: url, region: REGION, credentials: localCredentials('keeper', token) };
  const label = `the local platform in ${dataFolder}`;
  return {
    label,
    aws,
    outputs,
    database: databaseOf(aws, outputs),
    now: () => Date.now() + offsetMs,
    standIn,
    control,
  };
}

async function connectStack(StackName: string): Promise<Platform> {
  if (!StackName) throw new Error('--stack needs a name. `cdk deploy` calls it Tokenminds.');
  const { CloudFormationClient, DescribeStacksCommand } =
    await import('@aws-sdk/client-cloudformation');
  const client = new CloudFormationClient();
  const region = await client.config
    .region()
    .catch(() => Promise.reject(new Error('No AWS region is set. Set AWS_REGION.')));
  const label = `the stack ${StackName} in ${region}`;
  const { Stacks } = await client
    .send(new DescribeStacksCommand({ StackName }))
    .catch((cause: unknown) => {
      throw new Error(
        `Could not read ${label}. Check its name, your region and your credentials.`,
        { cause },
      );
    });
  const output = Stacks?.[0]?.Outputs?.find(
    ({ OutputKey }) => OutputKey === PLATFORM_OUTPUT,
  )?.OutputValue;
  if (!output) throw new Error(`There is no Tokenminds platform in ${label}. Run \`cdk deploy\`.`);
  const outputs = readOutputs(JSON.parse(output), label);
  return {
    label,
    aws: {},
    outputs,
    database: databaseOf({}, outputs),
    now: Date.now,
    standIn: false,
  };
}

function databaseOf(aws: Platform['aws'], { tables }: Outputs): Database {
  return {
    client: new DynamoDBClient({ ...aws, cacheMiddleware: true }),
    tableName: (table) => tables[table],
  };
}
