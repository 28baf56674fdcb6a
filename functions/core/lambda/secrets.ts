import {
  GetSecretValueCommand,
  ResourceNotFoundException,
  SecretsManagerClient,
} from '@aws-sdk/client-secrets-manager';
import { holdSecrets } from '../redaction/held-secrets.ts';
import { MINUTE_MS } from '../time.ts';
import { AWS_OPTIONS } from './aws-options.ts';
import { secretVariable, variable, type Secret } from './environment.ts';

/** How soon a new key takes effect, with no deploy. */
const KEEP_MS = 5 * MINUTE_MS;

const client = new SecretsManagerClient(AWS_OPTIONS);
const kept = new Map<Secret, { value: string; until: number }>();

/** Undefined until the keeper has set it. */
export async function findSecret(secret: Secret): Promise<string | undefined> {
  const known = kept.get(secret);
  if (known && known.until > Date.now()) return known.value;
  try {
    const SecretId = variable(secretVariable(secret));
    const { SecretString: value } = await client.send(new GetSecretValueCommand({ SecretId }));
    if (!value) return undefined;
    holdSecrets([value]);
    kept.set(secret, { value, until: Date.now() + KEEP_MS });
    return value;
  } catch (error) {
    if (error instanceof ResourceNotFoundException) return undefined;
    throw error;
  }
}

export async function readSecret(secret: Secret): Promise<string> {
  const value = await findSecret(secret);
  if (!value)
    throw new Error(`The ${secret} secret has no value. See \`minds secrets set --help\`.`);
  return value;
}

export function forgetSecret(secret: Secret): void {
  kept.delete(secret);
}
