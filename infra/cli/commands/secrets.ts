import { PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import password from '@inquirer/password';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';

/** Values come from the environment or a hidden prompt, never from arguments, which other users can see. */
export async function setSecrets(options: GlobalOptions): Promise<void> {
  const platform = await connect(options);
  const isLocal = platform.control !== undefined;
  const key = await given('OPENROUTER_API_KEY', 'OpenRouter key');
  const rpcUrl = isLocal ? undefined : await given('SOLANA_RPC_URL', 'Solana RPC address');
  if (isLocal && process.env.SOLANA_RPC_URL)
    remark('warning: SOLANA_RPC_URL was not stored. A local platform keeps to its own chain.');
  if (!key && !rpcUrl)
    throw new Error(
      'Nothing to set. Put a value in OPENROUTER_API_KEY or SOLANA_RPC_URL, or run this in a terminal to be asked.',
    );
  if (key && !/^[!-~]{1,512}$/.test(key))
    throw new Error(
      'The OpenRouter key has a space or a character that no key has. Copy it again.',
    );
  if (rpcUrl && !/^https?:$/.test(URL.parse(rpcUrl)?.protocol ?? ''))
    throw new Error('The Solana RPC address must start with https://.');

  const client = new SecretsManagerClient(platform.aws);
  const values = { openrouter: key, chain: rpcUrl && JSON.stringify({ rpcUrl }) };
  const names = (['openrouter', 'chain'] as const).filter((name) => values[name]);
  for (const name of names)
    await client.send(
      new PutSecretValueCommand({
        SecretId: platform.outputs.secrets[name],
        SecretString: values[name],
      }),
    );
  if (platform.standIn)
    remark(
      'The stand-in needs no key. For real models, start `minds dev` with OPENROUTER_API_KEY set.',
    );
  print(
    options,
    { set: names, platform: platform.label },
    `Set ${names.join(' and ')} on ${platform.label}. Functions take it up within 5 minutes.`,
  );
}

async function given(variable: string, what: string): Promise<string | undefined> {
  const ask = (): Promise<string> =>
    password(
      { message: `${what} (empty keeps the present one):`, mask: true },
      { output: process.stderr },
    );
  const value = process.env[variable] ?? (process.stdin.isTTY ? await ask() : '');
  return value.trim() || undefined;
}
