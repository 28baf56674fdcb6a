import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import { METRICS_NAMESPACE, type Metric } from './metrics.ts';

export const logger = new Logger();
const metrics = new Metrics({ namespace: METRICS_NAMESPACE });

/** Counts an event and logs its details. Both are written at once, so a later crash loses neither. */
export function report(metric: Metric, details: Record<string, unknown>): void {
  metrics.singleMetric().addMetric(metric, MetricUnit.Count, 1);
  logger.info(metric, details);
}
