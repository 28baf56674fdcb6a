import { invocationUsd, PRICES, totalOf } from './prices.ts';
import { sum } from './statistics.ts';

const HOURS = 730;
const WAKES_AN_HOUR = 4;
const WATCHES = HOURS / 6;
/** Lambda keeps five long polls open on an idle queue, for 20 seconds each. */
const POLLS_A_QUEUE = HOURS * 60 * 3 * 5;
/** Of wake: each is taken to be replaced every two hours, and to read its secret every five minutes. */
const INSTANCES = 5;
/** With no news: RESEARCH every 3 hours with an errand, and COMMIT every 6, with a move once a day. */
const RUNS_AN_HOUR = { research: 1 / 3, read: 1 / 3, commit: 1 / 6, settle: 1 / 24 };
const METRICS_WHEN_BUSY = 5;

/** What the stack costs with no mind in it. */
function fixedUsd(template) {
  const count = (type) => template.resources(type).length;
  const alarmMetrics = template
    .resources('AWS::CloudWatch::Alarm')
    .map(({ properties }) => properties.Metrics?.filter((each) => each.MetricStat).length ?? 1);
  return (
    count('AWS::SecretsManager::Secret') * PRICES.secretMonth +
    sum(alarmMetrics) * PRICES.alarmMetricMonth +
    count('AWS::CloudWatch::Dashboard') * PRICES.dashboardMonth +
    count('AWS::Lambda::EventSourceMapping') * POLLS_A_QUEUE * PRICES.fifoRequest
  );
}

/** A month's bill by its parts. `runs` has each function's cold run, and `idle` a warm wake. */
export function monthlyBill(stage, { runs, idle, mindBytes }, minds) {
  const usd = (name, run = runs[name]) => invocationUsd(run, stage.bundle(name));
  const wakes = minds * HOURS * WAKES_AN_HOUR;
  const coldWakes = Math.min(wakes, (INSTANCES * HOURS) / 2);
  const [cold, warm] = [usd('wake'), usd('wake', idle)];
  const ofWakes = (part) => coldWakes * cold[part] + (wakes - coldWakes) * warm[part];
  const asleep = {
    fixed: fixedUsd(stage.local.template),
    scheduler: wakes * PRICES.schedule,
    dynamoDb:
      ofWakes('dynamoDb') +
      minds * (WATCHES * PRICES.readUnit + (mindBytes / 2 ** 30) * PRICES.storedGbMonth),
    lambda: ofWakes('lambda'),
    logs: ofWakes('logs'),
    other: ofWakes('other') + Math.min(wakes, INSTANCES * HOURS * 12) * PRICES.secretRead,
  };
  const thinking = Object.entries(RUNS_AN_HOUR).map(
    ([name, anHour]) => minds * HOURS * anHour * totalOf(usd(name)),
  );
  return {
    ...asleep,
    asleep: totalOf(asleep),
    awake: totalOf(asleep) + sum(thinking) + METRICS_WHEN_BUSY * PRICES.customMetricMonth,
  };
}
