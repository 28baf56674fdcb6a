import { Duration, Stack } from 'aws-cdk-lib';
import {
  Alarm,
  ComparisonOperator,
  MathExpression,
  Metric as CloudWatchMetric,
  TreatMissingData,
  type AlarmProps,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { Topic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { METRICS_NAMESPACE, type Metric } from '../../functions/core/lambda/metrics.ts';
import { RULES } from './alarm-rules.ts';

export interface Watched {
  deadLetters: Record<string, IQueue>;
  wake: Lambda;
  wakeAlarmHours: number;
}

export function countOf(scope: Construct, metricName: Metric, minutes: number): CloudWatchMetric {
  return new CloudWatchMetric({
    namespace: METRICS_NAMESPACE,
    metricName,
    dimensionsMap: { service: Stack.of(scope).stackName },
    statistic: 'Sum',
    period: Duration.minutes(minutes),
  });
}

/** The keeper's address is subscribed by `minds secrets set`, so that no later deploy can drop it. */
export function makeAlarmTopic(scope: Construct): Topic {
  const topic = new Topic(scope, 'AlarmTopic', { displayName: 'Tokenminds', enforceSSL: true });
  // The policy that enforces TLS replaces the default one, which let the account's alarms publish.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  return topic;
}

export function makeAlarms(
  scope: Construct,
  topic: Topic,
  { deadLetters, wake, wakeAlarmHours }: Watched,
): Alarm[] {
  const alarm = (
    name: string,
    description: string,
    props: Omit<AlarmProps, 'threshold'>,
  ): Alarm => {
    const made = new Alarm(scope, `${name}Alarm`, {
      alarmName: `${Stack.of(scope).stackName}-${name}`,
      alarmDescription: `${description} Run \`minds doctor\`, and see docs/runbook.md#${name.toLowerCase()}`,
      threshold: 0,
      comparisonOperator: ComparisonOperator.GREATER_THAN_THRESHOLD,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...props,
    });
    made.addAlarmAction(new SnsAction(topic));
    return made;
  };

  const waiting = Object.entries(deadLetters).map(
    ([name, queue]) =>
      [`${name}Letters`, queue.metricApproximateNumberOfMessagesVisible()] as const,
  );
  return [
    ...Object.entries(RULES).map(([name, { description, periodMinutes, periods, times }]) =>
      alarm(name, description, {
        metric: countOf(scope, name as Metric, periodMinutes),
        evaluationPeriods: periods,
        datapointsToAlarm: times,
      }),
    ),
    alarm('DeadLetters', 'A job failed every time that it was tried.', {
      metric: new MathExpression({
        expression: waiting.map(([id]) => `FILL(${id}, 0)`).join(' + '),
        usingMetrics: Object.fromEntries(waiting),
        label: 'Dead letters',
      }),
      evaluationPeriods: 1,
    }),
    // From Lambda's own metrics, since a wake with nothing to do writes none of ours.
    alarm('WakesStopped', 'No mind is being woken, or half of all wakes fail.', {
      metric: new MathExpression({
        // Without FILL, CloudWatch would look further back for data, and rise hours late.
        expression: 'FILL(wakes, 0) - 2 * FILL(failures, 0)',
        usingMetrics: { wakes: wake.metricInvocations(), failures: wake.metricErrors() },
        period: Duration.hours(1),
        label: 'Good wakes less failed ones',
      }),
      comparisonOperator: ComparisonOperator.LESS_THAN_OR_EQUAL_TO_THRESHOLD,
      evaluationPeriods: wakeAlarmHours,
      treatMissingData: TreatMissingData.BREACHING,
    }),
  ];
}
