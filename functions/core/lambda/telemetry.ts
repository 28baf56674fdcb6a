import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import { redact } from '../redaction/held-secrets.ts';
import { METRICS_NAMESPACE, type Metric } from './metrics.ts';

export const logger = new Logger({
  jsonReplacerFn: (_, value) => (typeof value === 'string' ? redact(value) : value),
});
const metrics = new Metrics({ namespace: METRICS_NAMESPACE });

/** Counts an event and logs its details. Both are written at once, so a later crash loses neither. */
export function report(metric: Metric, details: Record<string, unknown>): void {
  metrics.singleMetric().addMetric(metric, MetricUnit.Count, 1);
  logger.info(metric, details);
}
