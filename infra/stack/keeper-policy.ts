import { Stack, Validations } from 'aws-cdk-lib';
import { ManagedPolicy, PolicyStatement, type Role } from 'aws-cdk-lib/aws-iam';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import type { CfnScheduleGroup } from 'aws-cdk-lib/aws-scheduler';
import type { Topic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { keysStartingWith, type Resources } from './functions.ts';

interface Reached extends Resources {
  deadLetters: Record<string, IQueue>;
  invoked: Lambda[];
  scheduleGroup: CfnScheduleGroup;
  scheduleRole: Role;
  alarmTopic: Topic;
}

/** All that the `minds` command needs, `restore` apart. It has no way to the seed, and deletes no item. */
export function makeKeeperPolicy(scope: Construct, reached: Reached): ManagedPolicy {
  const { tables, secrets, queues, deadLetters, scheduleGroup, scheduleRole } = reached;
  const stack = Stack.of(scope);
  const allow = (actions: string[], resources: string[], conditions?: object): PolicyStatement =>
    new PolicyStatement({ actions, resources, conditions: conditions && { ...conditions } });
  const { quota: _, treasury, public: record, ...written } = tables;
  const arnsOf = (each: Record<string, IQueue>): string[] =>
    Object.values(each).map(({ queueArn }) => queueArn);
  const writable = Object.values(written).map(({ tableArn }) => tableArn);

  const policy = new ManagedPolicy(scope, 'KeeperPolicy', {
    description: 'Tokenminds: what the minds command needs',
    statements: [
      allow(['cloudformation:DescribeStacks'], [stack.stackId]),
      allow(
        ['dynamodb:GetItem', 'dynamodb:BatchGetItem', 'dynamodb:Query'],
        [...writable, treasury.tableArn, record.tableArn],
      ),
      allow(['dynamodb:PutItem', 'dynamodb:ConditionCheckItem'], writable),
      allow(['dynamodb:PutItem'], [treasury.tableArn], keysStartingWith(['books#'])),
      allow(
        ['dynamodb:PutItem', 'dynamodb:ConditionCheckItem'],
        [record.tableArn],
        keysStartingWith(['keeper#', 'research#revoked#']),
      ),
      allow(
        ['lambda:InvokeFunction'],
        reached.invoked.map(({ functionArn }) => functionArn),
      ),
      allow(['lambda:GetAccountSettings'], ['*']),
      allow(
        ['secretsmanager:GetSecretValue', 'secretsmanager:PutSecretValue'],
        [secrets.openrouter.ref, secrets.chain.ref, secrets.search.ref],
      ),
      allow(
        ['scheduler:CreateSchedule', 'scheduler:GetSchedule'],
        [
          stack.formatArn({
            service: 'scheduler',
            resource: 'schedule',
            resourceName: `${scheduleGroup.ref}/*`,
          }),
        ],
      ),
      allow(['iam:PassRole'], [scheduleRole.roleArn], {
        StringEquals: { 'iam:PassedToService': 'scheduler.amazonaws.com' },
      }),
      allow(['sqs:SendMessage'], arnsOf(queues)),
      allow(
        [
          'sqs:GetQueueAttributes',
          'sqs:ReceiveMessage',
          'sqs:ChangeMessageVisibility',
          'sqs:DeleteMessage',
        ],
        arnsOf(deadLetters),
      ),
      allow(['sns:Subscribe', 'sns:ListSubscriptionsByTopic'], [reached.alarmTopic.topicArn]),
    ],
  });
  Validations.of(policy).acknowledge({
    id: 'AwsSolutions-IAM5',
    reason: "Each mind has a schedule in the stack's group, and an account's quota has no ARN.",
  });
  return policy;
}
