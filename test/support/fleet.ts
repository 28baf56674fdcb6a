import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { getAddressDecoder } from '@solana/kit';
import { deriveWallet } from '../../functions/settle/keys.ts';
import { readLaunchFile } from '../../infra/cli/launch/launch-file.ts';
import { launchMind } from '../../infra/cli/launch/launch.ts';
import { planLaunch } from '../../infra/cli/launch/plan.ts';
import { connectLocal } from '../../infra/cli/platform.ts';
import { manifestPath } from '../../infra/local/manifest.ts';

const MOST_ACTIONS = 100;
const PATTERN = join(import.meta.dirname, 'fleet.yaml');
const agent = new Agent({ keepAlive: true });

/** A call to one of a local platform's services, without the SDK's signing. */
export function serviceOf(dataFolder, service) {
  const { url, token } = JSON.parse(readFileSync(manifestPath(dataFolder), 'utf8'));
  return async (operation, input) => {
    const response = await new Promise((resolve, reject) =>
      request(`${url}/${token}/${service}/${operation}`, { method: 'POST', agent }, resolve)
        .on('error', reject)
        .end(JSON.stringify(input)),
    );
    const body = await text(response);
    if (response.statusCode !== 200) throw new Error(body);
    return JSON.parse(body);
  };
}

/**
 * Gives the platform that runs in `dataFolder` `count` sleeping minds, F00001 and on, each with its
 * true wallet, its schedule and the persona `You are <symbol>.` The first is really launched. The rest
 * are copies of what that stored, bound to mints that are not on the chain. Call it once a folder.
 */
export async function launchFleet(dataFolder, count) {
  const platform = await connectLocal(dataFolder);
  const { client } = platform.database;
  const stored = [];
  const recording = {
    send(command) {
      stored.push(...(command.input.TransactItems ?? []).filter(({ Put }) => Put));
      return client.send(command);
    },
  };
  const plan = await planLaunch(platform, await readLaunchFile(PATTERN, platform.outputs.ceilings));
  await launchMind({ ...platform, database: { ...platform.database, client: recording } }, plan);
  for (const { Put } of stored) delete Put.Item.creation;

  const { mint, wallet, symbol } = plan.record;
  const secrets = JSON.parse(readFileSync(join(dataFolder, 'secrets.json'), 'utf8'));
  const [, seed] = Object.entries(secrets).find(([arn]) => arn.includes('seedSecret'));
  const [dynamoDb, scheduler] = ['dynamodb', 'scheduler'].map((name) =>
    serviceOf(dataFolder, name),
  );
  const pattern = JSON.stringify(stored);
  const copyOf = (mind) =>
    JSON.parse(
      pattern
        .replaceAll(symbol, mind.symbol)
        .replaceAll(mint, mind.mint)
        .replaceAll(wallet, mind.wallet),
    );
  const schedule = (mind) =>
    scheduler('CreateSchedule', {
      Name: mind.mint,
      GroupName: platform.outputs.scheduleGroup,
      ScheduleExpression: `rate(${plan.settings.thinking.wakeEveryMinutes} minutes)`,
      Target: {
        Arn: platform.outputs.wakeArn,
        RoleArn: platform.outputs.scheduleRoleArn,
        Input: JSON.stringify({ mint: mind.mint }),
      },
    });

  const fleet = [{ mint, wallet, symbol }];
  while (fleet.length < count) {
    const length = Math.min(Math.floor(MOST_ACTIONS / stored.length), count - fleet.length);
    const batch = await Promise.all(
      Array.from({ length }, (_, index) => mindNumbered(fleet.length + index + 1, seed)),
    );
    await dynamoDb('TransactWriteItems', { TransactItems: batch.flatMap(copyOf) });
    await Promise.all(batch.map(schedule));
    fleet.push(...batch);
  }
  return fleet;
}

async function mindNumbered(number, seed) {
  const symbol = `F${String(number).padStart(5, '0')}`;
  const mint = getAddressDecoder().decode(createHash('sha256').update(symbol).digest());
  return { mint, wallet: (await deriveWallet(seed, mint)).address, symbol };
}
