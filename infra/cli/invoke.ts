import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import type { Address } from '@solana/kit';
import type { KeeperAnswer, KeeperRequest } from '../../functions/core/lambda/keeper-requests.ts';
import type { Platform } from './platform.ts';

export async function invoke<Result>(
  platform: Platform,
  name: 'wake' | 'settle',
  event: object,
): Promise<Result> {
  const command = new InvokeCommand({
    FunctionName: platform.outputs[`${name}Arn`],
    Payload: JSON.stringify(event),
  });
  const { FunctionError, Payload } = await new LambdaClient(platform.aws).send(command);
  const reply = JSON.parse(Payload?.transformToString() ?? 'null');
  if (FunctionError) throw new Error(`The ${name} function failed: ${reply?.errorMessage}`);
  return reply;
}

export async function askSettle(platform: Platform, request: KeeperRequest): Promise<Address> {
  return (await invoke<KeeperAnswer>(platform, 'settle', request)).address;
}
