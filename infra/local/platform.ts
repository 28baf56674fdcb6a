import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import {
  ALLOWED_HOSTS_VARIABLE,
  BANNER_VARIABLE,
  EXPLORER_URL_VARIABLE,
} from '../../functions/core/lambda/environment.ts';
import type { KeeperAnswer } from '../../functions/core/lambda/keeper-requests.ts';
import { describeStack } from './aws/cloudformation.ts';
import { openDynamoDb } from './aws/dynamodb.ts';
import { startLambda, type LocalLambda } from './aws/lambda.ts';
import { pollQueues, type Poller } from './aws/poller.ts';
import { openScheduler } from './aws/scheduler.ts';
import { openSecrets } from './aws/secrets-manager.ts';
import { openSns } from './aws/sns.ts';
import { startSqs, type LocalSqs } from './aws/sqs.ts';
import { unsupported, type Call, type Intercept, type Service } from './call.ts';
import { openChain, type Chain } from './chain/chain.ts';
import { serveRpc } from './chain/rpc.ts';
import { openClock, type Clock } from './clock.ts';
import { playAddress, serveControls } from './controls.ts';
import { assertReadable, markFormat } from './data-format.ts';
import { openGateway } from './gateway.ts';
import { writeJson } from './json-file.ts';
import { localCredentials, manifestPath } from './manifest.ts';
import { relayTo } from './openrouter/relay.ts';
import { serveStandIn } from './openrouter/stand-in.ts';
import { localBanner, serveSite } from './site.ts';
import { synthesize } from './synthesize.ts';
import { readTemplate, REGION, type Template } from './template.ts';
import { timeTravel } from './time-travel.ts';

const PULSE_MS = 500;
const FEE_PAYER_LAMPORTS = 1_000_000_000_000n;

export interface LocalOptions {
  dataFolder: string;
  port: number;
  /** Schedules do not fire by themselves. */
  manual?: boolean;
  /** Left out, the stand-in answers. The key is never stored. */
  openRouter?: { url: string; key?: string; capNanoUsd?: bigint };
  /** Private `host:port` pairs that errands may fetch. */
  allowedHosts?: readonly string[];
  intercept?: Intercept;
  onLog?: (line: string) => void;
  /** Told when a mind's last running job has ended. */
  onQuiet?: (mint: string) => void;
}

export interface LocalPlatform extends AsyncDisposable {
  url: string;
  token: string;
  template: Template;
  clock: Clock;
  chain: Chain;
  lambda: LocalLambda;
  sqs: LocalSqs;
  poller: Poller;
}

/** Runs the synthesized stack, a chain and a model server in this process. */
export async function startPlatform(options: LocalOptions): Promise<LocalPlatform> {
  const { dataFolder, openRouter, intercept = (_, proceed) => proceed() } = options;
  const file = (name: string): string => join(dataFolder, name);
  const token = randomBytes(16).toString('hex');
  const services: Record<string, Service> = {};
  await using started = new AsyncDisposableStack();

  assertReadable(dataFolder);
  // First, because its lock keeps a second platform out of the folder.
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  const dynamoDb = started.adopt(await openDynamoDb(file('tables')), (opened) => opened.close());
  markFormat(dataFolder);
  const serve: Service = (call) =>
    intercept(call, async () => services[call.service]?.(call) ?? unsupported(call));
  const { url } = started.adopt(
    await openGateway(options.port, token, serve as (call: Call) => ReturnType<Service>),
    (opened) => opened.close(),
  );

  writeFileSync(file('functions.log'), '');
  const log = (line: string): void => {
    appendFileSync(file('functions.log'), `${line}\n`);
    options.onLog?.(line);
  };
  const clock = openClock(file('clock.json'));
  const sqs = started.adopt(startSqs(clock, log), (opened) => opened.close());
  const assembly = await synthesize(dataFolder);
  const template = readTemplate(assembly, url, `${url}/${token}/openrouter`);
  const { outputs } = template;
  const lambda = started.adopt(
    startLambda(
      template,
      clock,
      (name) => ({
        ...localEnv(name, url, token),
        [ALLOWED_HOSTS_VARIABLE]: options.allowedHosts?.join() ?? '',
        [EXPLORER_URL_VARIABLE]: `${url}/explorer`,
        [BANNER_VARIABLE]: localBanner(!openRouter),
      }),
      log,
    ),
    (opened) => opened.close(),
  );
  lambda.warm(outputs.settleArn);

  const chain = openChain(file('chain.ndjson'), clock);
  const secrets = openSecrets(file('secrets.json'), template, {
    [outputs.secrets.openrouter]: openRouter?.key,
  });
  const { keeperWallet = await playAddress('keeper') } = JSON.parse(
    secrets.get(outputs.secrets.chain) ?? '{}',
  );
  secrets.set(outputs.secrets.chain, JSON.stringify({ rpcUrl: `${url}/rpc`, keeperWallet }));
  if (!secrets.get(outputs.secrets.openrouter)) secrets.set(outputs.secrets.openrouter, 'local');

  await Promise.all([dynamoDb.createTables(template), sqs.createQueues(template)]);

  const scheduler = openScheduler(file('schedules.json'), template, clock, lambda);
  const poller = pollQueues(template, sqs, lambda, (mint) => options.onQuiet?.(mint));
  // It fails only when the platform is stopping.
  const poll = (): void => void poller.drain().catch(() => undefined);

  Object.assign(services, {
    dynamodb: dynamoDb.serve,
    secretsmanager: secrets.serve,
    scheduler: scheduler.serve,
    lambda: lambda.serve,
    sns: openSns(),
    cloudformation: (call) => describeStack(template, call),
    sqs: ({ operation, input }) => sqs.request(operation, input).finally(poll),
    solana: serveRpc(chain),
    site: serveSite(template, lambda, chain),
    openrouter: openRouter
      ? relayTo({
          ...openRouter,
          key: () => secrets.get(outputs.secrets.openrouter) ?? '',
        })
      : serveStandIn,
    control: serveControls(chain, timeTravel(clock, scheduler, poller), () => ({
      outputs,
      offsetMs: clock.offsetMs[0]!,
      standIn: !openRouter,
    })),
  } satisfies Record<string, Service>);

  const feePayer = await lambda.invoke<KeeperAnswer>(outputs.settleArn, { ask: 'feePayer' });
  if (!chain.account(feePayer.address)) chain.deposit(feePayer.address, FEE_PAYER_LAMPORTS);

  const pulse = setInterval(() => {
    if (!options.manual) void scheduler.fireDue();
    poll();
  }, PULSE_MS);
  started.defer(() => clearInterval(pulse));
  writeJson(manifestPath(dataFolder), { url, token });
  started.defer(() => rmSync(manifestPath(dataFolder), { force: true }));

  const running = started.move();
  return {
    url,
    token,
    template,
    clock,
    chain,
    lambda,
    sqs,
    poller,
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}

/** A function's whole environment is the template's and this, so it can find no real credential. */
function localEnv(name: string, url: string, token: string): Record<string, string> {
  const { accessKeyId, secretAccessKey } = localCredentials(name, token);
  return {
    AWS_ENDPOINT_URL: url,
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
  };
}
