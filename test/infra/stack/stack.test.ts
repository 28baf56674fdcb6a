import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { synthesize } from '../../../infra/local/synthesize.ts';
import { bundleOptions } from '../../../infra/stack/bundle.ts';
import { FUNCTIONS } from '../../../infra/stack/permissions.ts';
import { SPECS } from '../../../infra/stack/specs.ts';

const { Resources } = JSON.parse(
  readFileSync(join(await synthesize(), 'Tokenminds.template.json'), 'utf8'),
);
const ofType = (type) =>
  Object.entries(Resources)
    .filter(([, { Type }]) => Type === type)
    .map(([id, resource]) => ({ id, ...resource }));

test('each function is Node 24 on arm64 with a role of its own', () => {
  const functions = ofType('AWS::Lambda::Function').map(({ Properties }) => Properties);
  for (const each of functions)
    expect(each).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
  expect(new Set(functions.map(({ Role }) => JSON.stringify(Role))).size).toBe(FUNCTIONS.length);
});

test("each queue is FIFO, has dead letters, and hides a message for six times its function's timeout", () => {
  const mappings = ofType('AWS::Lambda::EventSourceMapping');
  expect(mappings).toHaveLength(FUNCTIONS.length - 2);
  for (const { Properties: mapping } of mappings) {
    const queue = Resources[mapping.EventSourceArn['Fn::GetAtt'][0]].Properties;
    const { Timeout } = Resources[mapping.FunctionName.Ref].Properties;
    expect(queue).toMatchObject({ FifoQueue: true, VisibilityTimeout: 6 * Timeout });
    expect(
      Resources[queue.RedrivePolicy.deadLetterTargetArn['Fn::GetAtt'][0]].Properties.FifoQueue,
    ).toBe(true);
    expect(mapping).toMatchObject({
      BatchSize: 1,
      FunctionResponseTypes: ['ReportBatchItemFailures'],
    });
  }
});

test('no role has Scan, a wildcard or a managed policy', () => {
  const statements = ofType('AWS::IAM::Policy').flatMap(
    ({ Properties }) => Properties.PolicyDocument.Statement,
  );
  expect(statements.flatMap(({ Action }) => Action).join()).not.toMatch(/Scan|\*/);
  expect(statements.flatMap(({ Resource }) => Resource)).not.toContain('*');
  expect(JSON.stringify(ofType('AWS::IAM::Role'))).not.toContain('ManagedPolicyArns');
});

test.for(FUNCTIONS)("the %s bundle holds no other function's code and no stand-in", (name) => {
  const inputs = Object.keys(
    buildSync({ ...bundleOptions(name), write: false, metafile: true }).metafile.inputs,
  );
  const [folder] = SPECS[name].entry.split('/');
  const ours = inputs.filter((path) => !path.includes('node_modules/'));

  expect(
    ours.filter((path) => !new RegExp(`^(catalog|functions/(core|${folder}))/`).test(path)),
  ).toEqual([]);
  expect(ours).toContain(`functions/${SPECS[name].entry}`);
  expect(
    ours.some((path) => path.includes('web/fetch-page')),
    'a fetcher',
  ).toBe(['research', 'browse', 'write'].includes(name));
  expect(
    ours.some((path) => path.includes('errand/shell/')),
    'a shell',
  ).toBe(['read', 'write'].includes(name));
});
