import {
  GetSecretValueCommand,
  PutSecretValueCommand,
  ResourceNotFoundException,
  SecretsManagerClient,
} from '@aws-sdk/client-secrets-manager';
import type { Outputs } from '../../stack/outputs.ts';
import type { Platform } from '../platform.ts';

/** The seed is not among them: no command reads or writes it. */
type KeepersSecret = keyof Outputs['secrets'];

export async function findSecret(
  { aws, outputs }: Platform,
  name: KeepersSecret,
): Promise<string | undefined> {
  try {
    return (
      await new SecretsManagerClient(aws).send(
        new GetSecretValueCommand({ SecretId: outputs.secrets[name] }),
      )
    ).SecretString;
  } catch (error) {
    if (error instanceof ResourceNotFoundException) return undefined;
    throw error;
  }
}

export async function putSecret(
  { aws, outputs }: Platform,
  name: KeepersSecret,
  SecretString: string,
): Promise<void> {
  await new SecretsManagerClient(aws).send(
    new PutSecretValueCommand({ SecretId: outputs.secrets[name], SecretString }),
  );
}
