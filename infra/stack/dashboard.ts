import { Duration, Stack } from 'aws-cdk-lib';
import {
  AlarmStatusWidget,
  Dashboard,
  GraphWidget,
  LogQueryWidget,
  type Alarm,
  type IMetric,
} from 'aws-cdk-lib/aws-cloudwatch';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import type { Metric } from '../../functions/core/lambda/metrics.ts';
import { RULES } from './alarm-rules.ts';
import { countOf } from './alarms.ts';
import type { FunctionName } from './permissions.ts';

interface Shown {
  alarms: Alarm[];
  functions: Record<FunctionName, Lambda>;
  queues: Record<string, IQueue>;
}

export function makeDashboard(scope: Construct, { alarms, functions, queues }: Shown): void {
  const { stackName, region } = Stack.of(scope);
  const period = Duration.minutes(15);
  const graph = (title: string, left: IMetric[]): GraphWidget =>
    new GraphWidget({ title, left, width: 8, leftYAxis: { min: 0, showUnits: false } });
  const counts = (title: string, ...metrics: Metric[]): GraphWidget =>
    graph(
      title,
      metrics.map((metric) => countOf(scope, metric, period.toMinutes())),
    );
  const { wake, commit, research, settle } = functions;

  new Dashboard(scope, 'Dashboard', {
    // A dashboard's name is unique across an account's regions.
    dashboardName: `${stackName}-${region}`,
    defaultInterval: Duration.days(1),
    widgets: [
      [new AlarmStatusWidget({ title: 'Alarms', alarms, width: 24, height: 4 })],
      [
        graph('Wakes', [
          wake.metricInvocations({ period }),
          wake.metricErrors({ period }),
          wake.metricThrottles({ period }),
        ]),
        counts('Thinking', 'Ticks', 'Stalls', 'EstimatedCosts'),
        counts('Moves', 'MovesLanded', 'MovesFailed', 'AttemptsExpired', 'MovesDelayed'),
      ],
      [
        counts('Errands', 'Errands', 'ErrandsFailed'),
        graph(
          'Oldest job, in seconds',
          Object.entries(queues).map(([label, queue]) =>
            queue.metricApproximateAgeOfOldestMessage({ period, label }),
          ),
        ),
        graph(
          'Crashes and timeouts',
          Object.entries(functions).map(([label, lambda]) =>
            lambda.metricErrors({ period, label }),
          ),
        ),
      ],
      [
        new LogQueryWidget({
          title: 'The minds behind the alarms',
          width: 24,
          logGroupNames: [wake, commit, research, settle].map((each) => each.logGroup.logGroupName),
          queryLines: [
            `filter message in ${JSON.stringify(Object.keys(RULES))}`,
            'stats count(*) as times, latest(@timestamp) as lastAt by message, mint, reason',
            'sort lastAt desc',
            'limit 100',
          ],
        }),
      ],
    ],
  });
}
