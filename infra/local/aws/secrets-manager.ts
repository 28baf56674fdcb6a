import { randomBytes } from 'node:crypto';
import { awsError, ok, unsupported, type Answer, type Call } from '../call.ts';
import { readJson, writeJson } from '../json-file.ts';
import type { Template } from '../template.ts';

export interface LocalSecrets {
  get(arn: string): string | undefined;
  set(arn: string, value: string): void;
  serve: (call: Call<{ SecretId: string; SecretString: string }>) => Promise<Answer>;
}

/** `unstored` values take the place of stored ones, and neither they nor what replaces them reach the disk. */
export function openSecrets(
  path: string,
  template: Template,
  unstored: Record<string, string | undefined>,
): LocalSecrets {
  const values = readJson<Record<string, string>>(path) ?? {};
  const set = (arn: string, value: string): void => {
    if (unstored[arn] === undefined) writeJson(path, Object.assign(values, { [arn]: value }));
    else unstored[arn] = value;
  };
  const get = (arn: string): string | undefined => unstored[arn] ?? values[arn];
  const secrets = template.resources<{ GenerateSecretString?: { PasswordLength: number } }>(
    'AWS::SecretsManager::Secret',
  );
  for (const { arn, properties } of secrets) {
    const length = properties.GenerateSecretString?.PasswordLength;
    if (length && !values[arn]) set(arn, randomBytes(length / 2).toString('hex'));
  }

  return {
    get,
    set,
    async serve(call) {
      const { SecretId: ARN, SecretString } = call.input;
      const notFound = awsError(
        'ResourceNotFoundException',
        "Secrets Manager can't find the specified secret value.",
      );
      if (!secrets.some(({ arn }) => arn === ARN)) return notFound;
      if (call.operation === 'GetSecretValue')
        return get(ARN) ? ok({ ARN, SecretString: get(ARN) }) : notFound;
      if (call.operation !== 'PutSecretValue') return unsupported(call);
      set(ARN, SecretString);
      return ok({ ARN });
    },
  };
}
