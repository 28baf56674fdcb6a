import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CreateSecretCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';

/** moto's CloudFormation skips these, and fails on a reference to one. */
const SKIPPED = /^AWS::(Scheduler|CloudFront|ApiGatewayV2|CloudWatch::Alarm)/;

/** Changes a synthesized stack only where moto lacks something. */
export async function fitToMoto(assembly, aws) {
  const manifestPath = join(assembly, 'manifest.json');
  const manifest = JSON.parse(readFileSync(manifestPath, 'utf8'));
  manifest.artifacts.Tokenminds.properties.terminationProtection = false;
  writeFileSync(manifestPath, JSON.stringify(manifest));

  const path = join(assembly, 'Tokenminds.template.json');
  const template = JSON.parse(readFileSync(path, 'utf8'));
  const standIns = new Map();
  for (const [id, { Type, Properties }] of Object.entries(template.Resources)) {
    if (Type === 'AWS::SQS::Queue') Properties.QueueName = `${id}.fifo`;
    if (SKIPPED.test(Type)) standIns.set(id, id);
    if (Type === 'AWS::SecretsManager::Secret') {
      const secret = await new SecretsManagerClient(aws).send(
        new CreateSecretCommand({ Name: id }),
      );
      standIns.set(id, secret.ARN);
      delete template.Resources[id];
    }
  }
  const fitted = JSON.stringify(
    template,
    (_, node) => standIns.get(node?.Ref ?? node?.['Fn::GetAtt']?.[0]) ?? node,
  );
  writeFileSync(path, fitted);
}
