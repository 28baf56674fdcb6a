import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { synthesize } from '../../../infra/local/synthesize.ts';
import { readTemplate } from '../../../infra/local/template.ts';
import { readProps } from '../../../infra/stack/props.ts';

const template = readTemplate(await synthesize(), '', '');
const propertiesOf = (type) => template.resources(type).map(({ properties }) => properties);
const alarms = propertiesOf('AWS::CloudWatch::Alarm');
const metricsOf = (alarm) =>
  alarm.Metrics?.flatMap(({ MetricStat }) => MetricStat?.Metric ?? []) ?? [alarm];
const doc = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), 'utf8');

test('each alarm has its entry in the runbook and points at it, and each entry has its alarm', () => {
  const names = alarms.map(({ AlarmName }) => AlarmName.replace('Tokenminds-', ''));
  const entries = [...doc('runbook').matchAll(/^### (\w+)\n\n[^#]{80}/gm)].map(([, name]) => name);
  expect(new Set(names)).toEqual(new Set(entries));
  for (const [index, name] of names.entries())
    expect(alarms[index].AlarmDescription).toContain(`runbook.md#${name.toLowerCase()}`);
});

test('each alarm goes to the topic that the command subscribes to, and CloudWatch may publish there', () => {
  const { alarmTopicArn } = template.outputs.operations;
  for (const { AlarmActions } of alarms) expect(AlarmActions).toEqual([alarmTopicArn]);
  expect(propertiesOf('AWS::SNS::TopicPolicy')[0].PolicyDocument.Statement).toContainEqual(
    expect.objectContaining({
      Effect: 'Allow',
      Action: 'sns:Publish',
      Principal: { Service: 'cloudwatch.amazonaws.com' },
      Resource: alarmTopicArn,
    }),
  );
});

test('silence is the alarm for wakes alone, and every dead-letter queue is watched', () => {
  const silent = alarms.filter(({ TreatMissingData }) => TreatMissingData === 'breaching');
  expect(silent.map(({ AlarmName }) => AlarmName)).toEqual(['Tokenminds-WakesStopped']);
  const queues = alarms
    .flatMap(metricsOf)
    .filter(({ Namespace }) => Namespace === 'AWS/SQS')
    .map(({ Dimensions }) => Dimensions[0].Value);
  const { queues: urls } = template.outputs.operations;
  expect(queues).toEqual(Object.values(urls).map(({ deadLettersUrl }) => deadLettersUrl));
});

test('there is one dashboard, and alarms read few metrics, none of them for one mind', () => {
  expect(propertiesOf('AWS::CloudWatch::Dashboard')).toHaveLength(1);
  const metrics = alarms.flatMap(metricsOf);
  // Each costs $0.10 a month.
  expect(metrics.length).toBeLessThanOrEqual(25);
  expect(new Set(metrics.flatMap(({ Dimensions }) => Dimensions.map(({ Name }) => Name)))).toEqual(
    new Set(['service', 'QueueName', 'FunctionName']),
  );
});

test('the manual reaches a thinking mind, alarms included, in five commands', () => {
  const commands = /```sh\n(.*?)\n```/s.exec(doc('deploying'))[1];
  expect(commands.split(/\n|&&|;/).length).toBeLessThanOrEqual(5);
  expect(commands).toMatch(/bootstrap.*deploy.*--alarm-email.*launch.*fund/s);
});

test.for([
  [{ jobConcurrency: 1 }, 'jobConcurrency'],
  [{ wakeConcurrency: 0 }, 'wakeConcurrency'],
  [{ ceilings: { dayUSD: 5 } }, 'dayUSD'],
])('the setting %j is refused by name', ([props, name]) => {
  expect(() => readProps(props)).toThrow(name);
});
