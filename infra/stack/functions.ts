import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import type { Table as DynamoTable } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import {
  ApplicationLogLevel,
  Architecture,
  Function as Lambda,
  LoggingFormat,
  Runtime,
  SystemLogLevel,
} from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { CfnSecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Queue as SqsQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import {
  OPENROUTER_URL_VARIABLE,
  queueVariable,
  secretVariable,
  tableVariable,
} from '../../functions/core/lambda/environment.ts';
import type { Queue, Secret } from '../../functions/core/lambda/environment.ts';
import { OPENROUTER_URL } from '../../functions/core/openrouter/url.ts';
import { TABLES, type Table } from '../../functions/core/store/shelf.ts';
import { bundledCode } from './bundle.ts';
import { PERMISSIONS, type FunctionName } from './permissions.ts';
import { SPECS } from './specs.ts';

const TABLE_ACTIONS = {
  reads: ['dynamodb:GetItem', 'dynamodb:Query', 'dynamodb:ConditionCheckItem'],
  writes: ['dynamodb:PutItem'],
};

/** Lambda's START, END and REPORT lines would be all that an idle wake logs. A failure is still reported. */
const QUIET_LOGS = {
  loggingFormat: LoggingFormat.JSON,
  systemLogLevelV2: SystemLogLevel.WARN,
  applicationLogLevelV2: ApplicationLogLevel.INFO,
};

export interface Resources {
  tables: Record<Table, DynamoTable>;
  queues: Record<Queue, SqsQueue>;
  secrets: Record<Secret, CfnSecret>;
}

/** A function with a role of its own, told only of what that role may reach. */
export function makeFunction(
  scope: Construct,
  name: FunctionName,
  resources: Resources,
  reservedConcurrentExecutions?: number,
): Lambda {
  const role = new Role(scope, `${name}Role`, {
    assumedBy: new ServicePrincipal('lambda.amazonaws.com'),
  });
  const logGroup = new LogGroup(scope, `${name}Logs`, {
    retention: RetentionDays.ONE_MONTH,
    removalPolicy: RemovalPolicy.DESTROY,
  });
  const lambda = new Lambda(scope, `${name}Function`, {
    code: bundledCode(name),
    handler: 'index.handler',
    runtime: Runtime.NODEJS_24_X,
    architecture: Architecture.ARM_64,
    memorySize: SPECS[name].memoryMb,
    timeout: Duration.seconds(60 * SPECS[name].minutes),
    reservedConcurrentExecutions,
    role,
    logGroup,
    ...(name === 'wake' && QUIET_LOGS),
    environment: { POWERTOOLS_SERVICE_NAME: Stack.of(scope).stackName },
  });
  logGroup.grantWrite(role);
  grant(lambda, name, resources);
  Validations.of(lambda).acknowledge({
    id: 'AwsSolutions-L1',
    reason: 'Node 24 is the runtime that the bundles are built for and tested on.',
  });
  return lambda;
}

function grant(lambda: Lambda, name: FunctionName, { tables, queues, secrets }: Resources): void {
  const permissions = PERMISSIONS[name];
  const allow = (actions: string[], resource: string, conditions?: Record<string, unknown>): void =>
    lambda.addToRolePolicy(new PolicyStatement({ actions, resources: [resource], conditions }));

  for (const table of TABLES) {
    for (const access of ['reads', 'writes'] as const) {
      const scope = permissions[access][table];
      if (!scope) continue;
      allow(
        TABLE_ACTIONS[access],
        tables[table].tableArn,
        scope === true ? undefined : keysStartingWith(scope),
      );
      lambda.addEnvironment(tableVariable(table), tables[table].tableName);
    }
  }
  for (const secret of permissions.secrets) {
    allow(['secretsmanager:GetSecretValue'], secrets[secret].ref);
    lambda.addEnvironment(secretVariable(secret), secrets[secret].ref);
  }
  for (const queue of permissions.sendsTo) {
    allow(['sqs:SendMessage'], queues[queue].queueArn);
    lambda.addEnvironment(queueVariable(queue), queues[queue].queueUrl);
  }
  if (permissions.secrets.includes('openrouter'))
    lambda.addEnvironment(OPENROUTER_URL_VARIABLE, OPENROUTER_URL);
}

export function keysStartingWith(prefixes: string[]): Record<string, unknown> {
  return {
    'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': prefixes.map((prefix) => `${prefix}*`) },
    // ForAllValues alone is true of a request that has no key.
    Null: { 'dynamodb:LeadingKeys': 'false' },
  };
}
