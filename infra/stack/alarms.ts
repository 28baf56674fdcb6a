import { Duration, Stack } from 'aws-cdk-lib';
import {
  ComparisonOperator,
  Metric as CloudWatchMetric,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import type { Queue as SqsQueue } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import { METRICS_NAMESPACE, type Metric } from '../../functions/core/lambda/metrics.ts';

const ALARMS: Partial<Record<Metric, string>> = {
  WrongModelReplies: 'A reply came from another model and was discarded.',
  WebSearchReplies:
    "A COMMIT reply showed a web search. Turn the web plugin off in OpenRouter's settings.",
  Halts: "A mind's model is gone.",
  Stalls: 'A mind cannot think. `minds list` shows which, and `minds status` why.',
  BooksDisagree: 'A wallet holds less than its books say. Run `minds audit`.',
  CreatorChanged: "A token's creator fees no longer go to its mind, and claims have stopped.",
  PlatformMovesRefused:
    'A claim, a share or a wind-down could not be sent. Is the fee payer funded? Run `minds doctor`.',
  MovesDelayed:
    "A move could not be prepared, and waits. See settle's log, and run `minds doctor`.",
  PriceUnusable: "Pyth's price is stale or unsure, and a purse's share is waiting for it.",
  ChainUnreadable: 'The Solana RPC is failing, lagging or not set.',
};

export function makeAlarms(scope: Construct, queues: Record<string, SqsQueue>): void {
  const period = Duration.minutes(15);
  const onAny = (metric: CloudWatchMetric, id: string, alarmDescription: string): void =>
    void metric.createAlarm(scope, `${id}Alarm`, {
      alarmDescription,
      threshold: 0,
      comparisonOperator: ComparisonOperator.GREATER_THAN_THRESHOLD,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });

  const dimensionsMap = { service: Stack.of(scope).stackName };
  for (const [metricName, description] of Object.entries(ALARMS)) {
    onAny(
      new CloudWatchMetric({
        namespace: METRICS_NAMESPACE,
        metricName,
        dimensionsMap,
        statistic: 'Sum',
        period,
      }),
      metricName,
      description,
    );
  }
  for (const [name, { deadLetterQueue }] of Object.entries(queues)) {
    const waiting = deadLetterQueue?.queue.metricApproximateNumberOfMessagesVisible({ period });
    if (waiting)
      onAny(waiting, `${name}DeadLetters`, `A ${name} job failed every time that it was tried.`);
  }
}
