import { Stack } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { CfnSchedule, type CfnScheduleGroup } from 'aws-cdk-lib/aws-scheduler';
import type { Construct } from 'constructs';
import { WATCH_EVERY_HOURS } from '../../functions/core/lambda/metrics.ts';

/** A role that only the group's schedules can take, and that can only invoke these functions. */
export function makeScheduleRole(
  scope: Construct,
  id: string,
  group: CfnScheduleGroup,
  targets: Lambda[],
): Role {
  const role = new Role(scope, id, {
    assumedBy: new ServicePrincipal('scheduler.amazonaws.com', {
      conditions: {
        StringEquals: {
          'aws:SourceAccount': Stack.of(scope).account,
          'aws:SourceArn': group.attrArn,
        },
      },
    }),
  });
  role.addToPolicy(
    new PolicyStatement({
      actions: ['lambda:InvokeFunction'],
      resources: targets.map(({ functionArn }) => functionArn),
    }),
  );
  return role;
}

/** No one role may see both the credit and the fee payer, so two functions each watch their own. */
export function makeWatches(
  scope: Construct,
  group: CfnScheduleGroup,
  watchers: Record<string, Lambda>,
): void {
  const role = makeScheduleRole(scope, 'WatchRole', group, Object.values(watchers));
  for (const [name, { functionArn }] of Object.entries(watchers)) {
    new CfnSchedule(scope, `${name}Watch`, {
      groupName: group.ref,
      scheduleExpression: `rate(${WATCH_EVERY_HOURS} hours)`,
      flexibleTimeWindow: { mode: 'OFF' },
      target: {
        arn: functionArn,
        roleArn: role.roleArn,
        input: JSON.stringify({ watch: true }),
        retryPolicy: { maximumRetryAttempts: 5, maximumEventAgeInSeconds: 3_600 },
      },
    }).node.addDependency(role);
  }
}
