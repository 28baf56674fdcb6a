import { Duration, RemovalPolicy, Validations } from 'aws-cdk-lib';
import { AttributeType, BillingMode, Table as DynamoTable } from 'aws-cdk-lib/aws-dynamodb';
import { CfnSecret, type CfnSecretProps } from 'aws-cdk-lib/aws-secretsmanager';
import { Queue as SqsQueue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import type { Queue, Secret } from '../../functions/core/lambda/environment.ts';
import { MOST_RECEIVES } from '../../functions/core/lambda/jobs.ts';
import type { Table } from '../../functions/core/store/shelf.ts';

// A construct's id is its identity in CloudFormation. Renaming one here orphans a keeper's data.

export function makeTable(scope: Construct, table: Table): DynamoTable {
  return new DynamoTable(scope, `${table}Table`, {
    partitionKey: { name: 'pk', type: AttributeType.STRING },
    sortKey: { name: 'sk', type: AttributeType.STRING },
    billingMode: BillingMode.PAY_PER_REQUEST,
    removalPolicy: RemovalPolicy.RETAIN,
    deletionProtection: true,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
  });
}

const SECRET_SPECS: Record<Secret, CfnSecretProps & { neverRotated: string }> = {
  openrouter: {
    description: 'Tokenminds: the OpenRouter key',
    neverRotated: 'OpenRouter issues the key. The keeper replaces it with `minds secrets set`.',
  },
  chain: {
    description: 'Tokenminds: the address of the Solana RPC',
    neverRotated:
      'The RPC provider issues the address. The keeper replaces it with `minds secrets set`.',
  },
  search: {
    description: 'Tokenminds: the search service of errands, and its key',
    neverRotated:
      'The search service issues the key. The keeper replaces it with `minds secrets set`.',
  },
  seed: {
    description: "Tokenminds: the seed of every mind's wallet. Never change it.",
    // CloudFormation makes a new value whenever these change.
    generateSecretString: { passwordLength: 64, excludePunctuation: true },
    neverRotated: 'Every wallet derives from the seed, so a new seed would lose every treasury.',
  },
};

export function makeSecret(scope: Construct, secret: Secret): CfnSecret {
  const { neverRotated: reason, ...props } = SECRET_SPECS[secret];
  const resource = new CfnSecret(scope, `${secret}Secret`, props);
  resource.applyRemovalPolicy(RemovalPolicy.RETAIN);
  Validations.of(resource).acknowledge({ id: 'AwsSolutions-SMG4', reason });
  return resource;
}

export function makeQueue(scope: Construct, queue: Queue, workTimeout: Duration): SqsQueue {
  const common = { fifo: true, enforceSSL: true, encryption: QueueEncryption.SQS_MANAGED };
  const deadLetters = new SqsQueue(scope, `${queue}DeadLetters`, {
    ...common,
    retentionPeriod: Duration.days(14),
  });
  return new SqsQueue(scope, `${queue}Queue`, {
    ...common,
    visibilityTimeout: Duration.seconds(6 * workTimeout.toSeconds()),
    deadLetterQueue: { queue: deadLetters, maxReceiveCount: MOST_RECEIVES },
  });
}
