import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openSecrets } from '../../../infra/local/aws/secrets-manager.ts';
import { scratchFile } from '../../support/scratch.ts';

test('a new key replaces the one from the environment, and neither is stored', async () => {
  const path = scratchFile('{}', 'secrets.json');
  const template = { resources: () => [{ arn: 'key', properties: {} }] };
  const secrets = openSecrets(path, template, { key: 'old' });
  await secrets.serve({
    operation: 'PutSecretValue',
    input: { SecretId: 'key', SecretString: 'new' },
  });

  expect(secrets.get('key')).toBe('new');
  expect(readFileSync(path, 'utf8')).toBe('{}');
});
