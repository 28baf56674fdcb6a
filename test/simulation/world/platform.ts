import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { LambdaClient } from '@aws-sdk/client-lambda';
import { SchedulerClient } from '@aws-sdk/client-scheduler';
import { SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { SQSClient } from '@aws-sdk/client-sqs';
import * as environment from '../../../functions/core/lambda/environment.ts';
import { TABLES } from '../../../functions/core/store/shelf.ts';
import { DEFAULT_CEILINGS } from '../../../infra/stack/outputs.ts';
import { awsCall, serve } from './aws.ts';
import { actor, now } from './clock.ts';
import { DYNAMODB } from './dynamodb.ts';
import { exchange, simulatedFetch } from './http.ts';
import { invoke } from './lambda.ts';
import { person } from './market.ts';
import { SQS } from './queues.ts';
import { evidence, plan, touch } from './run.ts';
import { openFetcher, openShell } from './web.ts';

evidence.keeperWallet = person('keeper');
// The local chain's fixed price.
evidence.usdPerSol = 150;

const SECRETS = {
  openrouter: 'sk-or-simulated-key',
  seed: `simulated seed ${plan.seed}`,
  chain: JSON.stringify({ rpcUrl: 'http://rpc.invalid', keeperWallet: evidence.keeperWallet }),
  search: JSON.stringify({ provider: 'brave', key: 'simulated-key', url: 'http://search.invalid' }),
};

// Each table, queue and secret goes by its own short name.
for (const table of TABLES) process.env[environment.tableVariable(table)] = table;
for (const queue of environment.QUEUES) process.env[environment.queueVariable(queue)] = queue;
for (const secret of environment.SECRETS) process.env[environment.secretVariable(secret)] = secret;
process.env[environment.OPENROUTER_URL_VARIABLE] = 'http://openrouter.invalid';

serve(DynamoDBClient, DYNAMODB);
serve(SQSClient, SQS);
serve(SchedulerClient, { CreateSchedule: async () => ({}) });
serve(SecretsManagerClient, {
  async GetSecretValue({ SecretId: secret }) {
    touch({ access: 'secret', secret });
    const answer = () => ({ SecretString: SECRETS[secret] });
    // Functions share one cache here, so who has to ask depends on RESEARCH.
    return plan.twin ? answer() : awsCall('GetSecretValue', answer);
  },
});
serve(LambdaClient, {
  async Invoke({ FunctionName, Payload }) {
    const { result, error } = await invoke(FunctionName, actor(), JSON.parse(Payload), 'keeper');
    const text = JSON.stringify(result ?? { errorMessage: error.message });
    return { FunctionError: error && 'Unhandled', Payload: { transformToString: () => text } };
  },
});

export const platform = {
  label: 'the simulation',
  aws: {},
  outputs: { ceilings: DEFAULT_CEILINGS, settleArn: 'settle', secrets: { chain: 'chain' } },
  database: { client: new DynamoDBClient(), tableName: (table) => table },
  now,
  control: () => undefined,
};

globalThis.fetch = simulatedFetch;
Object.assign(globalThis.standIns, {
  exchange,
  openFetcher,
  openShell,
  connect: async () => platform,
});
