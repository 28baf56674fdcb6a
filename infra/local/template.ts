import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OPENROUTER_URL } from '../../functions/core/openrouter/url.ts';
import { outputsSchema, PLATFORM_OUTPUT, type Outputs } from '../stack/outputs.ts';

export const REGION = 'us-east-1';
export const ACCOUNT = '000000000000';
export const STACK_NAME = 'Tokenminds';

export interface Resource<Properties> {
  /** The logical id, which is also its name here. */
  name: string;
  arn: string;
  /** What `Ref` gives. */
  ref: string;
  properties: Properties;
}

/** The synthesized template, with its references resolved and OpenRouter's address made local. */
export interface Template {
  resources<Properties>(type: string): Resource<Properties>[];
  assetFolder(s3Key: string): string;
  outputs: Outputs;
}

interface RawTemplate {
  Resources: Record<string, { Type: string; Properties?: object }>;
  Outputs: Record<string, { Value: unknown }>;
}

const arn = (service: string, resource: string, region = REGION): string =>
  `arn:aws:${service}:${region}:${ACCOUNT}:${resource}`;
const ARNS: Record<string, (name: string) => string> = {
  'AWS::DynamoDB::Table': (name) => arn('dynamodb', `table/${name}`),
  'AWS::SQS::Queue': (name) => arn('sqs', `${name}.fifo`),
  'AWS::SecretsManager::Secret': (name) => arn('secretsmanager', `secret:${name}-local0`),
  'AWS::Lambda::Function': (name) => arn('lambda', `function:${name}`),
  'AWS::SNS::Topic': (name) => arn('sns', name),
  'AWS::IAM::Role': (name) => arn('iam', `role/${name}`, ''),
  'AWS::Logs::LogGroup': (name) => arn('logs', `log-group:${name}:*`),
  'AWS::Scheduler::ScheduleGroup': (name) => arn('scheduler', `schedule-group/${name}`),
};
const PSEUDO: Record<string, string> = {
  'AWS::AccountId': ACCOUNT,
  'AWS::Region': REGION,
  'AWS::Partition': 'aws',
  'AWS::StackName': STACK_NAME,
  'AWS::StackId': arn('cloudformation', `stack/${STACK_NAME}/local`),
};

export function readTemplate(assembly: string, url: string, openRouterUrl: string): Template {
  const raw = JSON.parse(
    readFileSync(join(assembly, `${STACK_NAME}.template.json`), 'utf8'),
  ) as RawTemplate;
  const typeOf = (name: string): string => raw.Resources[name]?.Type ?? '';
  const arnOf = (name: string): string => ARNS[typeOf(name)]?.(name) ?? name;
  const refOf = (name: string): string => {
    if (typeOf(name) === 'AWS::SQS::Queue') return `${url}/${ACCOUNT}/${name}.fifo`;
    return ['AWS::SecretsManager::Secret', 'AWS::SNS::Topic'].includes(typeOf(name))
      ? arnOf(name)
      : (PSEUDO[name] ?? name);
  };
  const resolve = <Value>(value: unknown): Value =>
    JSON.parse(JSON.stringify(value), (_, node) => {
      if (typeof node === 'string') return node.replace(OPENROUTER_URL, openRouterUrl);
      if (node?.Ref) return refOf(node.Ref);
      if (node?.['Fn::GetAtt'])
        return (node['Fn::GetAtt'][1] === 'Arn' ? arnOf : refOf)(node['Fn::GetAtt'][0]);
      return node?.['Fn::Join'] ? node['Fn::Join'][1].join(node['Fn::Join'][0]) : node;
    });

  return {
    resources: <Properties>(type: string) =>
      Object.entries(raw.Resources)
        .filter(([, { Type }]) => Type === type)
        .map(([name, { Properties = {} }]) => ({
          name,
          arn: arnOf(name),
          ref: refOf(name),
          properties: resolve<Properties>(Properties),
        })),
    assetFolder: (s3Key) => join(assembly, `asset.${s3Key.replace('.zip', '')}`),
    outputs: outputsSchema.parse(JSON.parse(resolve(raw.Outputs[PLATFORM_OUTPUT]?.Value))),
  };
}
