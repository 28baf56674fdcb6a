import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { synthesize } from '../../../infra/local/synthesize.ts';

// CloudFormation replaces a resource when its logical id, name or key changes. Never edit these to
// make the test pass: a keeper would get an empty table, a new seed, or minds that nothing wakes.

const { Resources } = JSON.parse(
  readFileSync(join(await synthesize(), 'Tokenminds.template.json'), 'utf8'),
);
const idsOf = (type) => Object.keys(Resources).filter((id) => Resources[id].Type === type);
const RETAINED = { DeletionPolicy: 'Retain', UpdateReplacePolicy: 'Retain' };

const TABLES = [
  'MindsregistryTable2BCEC3F2',
  'MindspurseTableB227ACCF',
  'MindstreasuryTableC1EEC675',
  'MindstrustedTableE256E0AB',
  'MindsuntrustedTable520E3384',
  'MindspublicTable3F0DE97C',
  'MindsquotaTableBBF9C0DF',
];
const SECRETS = [
  'MindssearchSecret800E9F7F',
  'MindsopenrouterSecretE69BB7FC',
  'MindsseedSecretEDE07757',
  'MindschainSecret8945EEE7',
];

test('every table and secret is pinned here', () => {
  expect(new Set(idsOf('AWS::DynamoDB::Table'))).toEqual(new Set(TABLES));
  expect(new Set(idsOf('AWS::SecretsManager::Secret'))).toEqual(new Set(SECRETS));
});

test.for(TABLES)('%s keeps its name and keys, outlives the stack, and can be restored', (id) => {
  expect(Resources[id]).toMatchObject({
    ...RETAINED,
    Properties: {
      KeySchema: [
        { AttributeName: 'pk', KeyType: 'HASH' },
        { AttributeName: 'sk', KeyType: 'RANGE' },
      ],
      AttributeDefinitions: [
        { AttributeName: 'pk', AttributeType: 'S' },
        { AttributeName: 'sk', AttributeType: 'S' },
      ],
      DeletionProtectionEnabled: true,
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    },
  });
  expect(Resources[id].Properties).not.toHaveProperty('TableName');
});

test.for(SECRETS)('%s outlives the stack, and no deploy gives it a name or a new value', (id) => {
  expect(Resources[id]).toMatchObject(RETAINED);
  const { Description: _, ...rest } = Resources[id].Properties;
  const generated = { GenerateSecretString: { ExcludePunctuation: true, PasswordLength: 64 } };
  expect(rest).toEqual(id.includes('seed') ? generated : {});
});

test.for([
  ['MindswakeFunction843CB09D', 'AWS::Lambda::Function', ['FunctionName', 'PackageType']],
  ['MindsSchedules4E9A4800', 'AWS::Scheduler::ScheduleGroup', ['Name']],
  ['MindsScheduleRole25DFDCF1', 'AWS::IAM::Role', ['RoleName', 'Path']],
])("%s, which every mind's schedule names, keeps its identity", ([id, type, replacing]) => {
  const { Type, Properties = {} } = Resources[id];
  expect(Type).toBe(type);
  expect(replacing.filter((name) => name in Properties)).toEqual([]);
});

test('that role can still invoke that function', () => {
  const policy = idsOf('AWS::IAM::Policy')
    .map((id) => Resources[id].Properties)
    .find(({ Roles }) => Roles[0].Ref === 'MindsScheduleRole25DFDCF1');
  expect(policy.PolicyDocument.Statement).toEqual([
    {
      Effect: 'Allow',
      Action: 'lambda:InvokeFunction',
      Resource: { 'Fn::GetAtt': ['MindswakeFunction843CB09D', 'Arn'] },
    },
  ]);
});
