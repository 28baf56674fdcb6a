import { setTimeout as sleep } from 'node:timers/promises';
import {
  DeleteTableCommand,
  RestoreTableToPointInTimeCommand,
  TableAlreadyExistsException,
  TableInUseException,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb';
import {
  DeleteFunctionConcurrencyCommand,
  LambdaClient,
  PutFunctionConcurrencyCommand,
} from '@aws-sdk/client-lambda';
import { TABLES, type Table } from '../../../functions/core/store/shelf.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../../functions/core/time.ts';
import { finishPlatformPause, stopPlatform } from '../pause-all.ts';
import type { Platform } from '../platform.ts';
import { startProgress } from '../progress.ts';
import { operationsOf } from '../release.ts';
import { rollBack } from './roll-back.ts';

/** A tick or a settle that was running has ended by then. */
const QUIET_AFTER_MS = 6 * MINUTE_MS;

export interface Restoring {
  at: number;
  withRegistry: boolean;
  quietAfterMs?: number;
}

/** Named for the time, so that a run that was cut short finds its copies again. */
export const copyName = (tableName: string, at: number): string =>
  `${tableName}-at-${Math.floor(at / SECOND_MS)}`;

/** DynamoDB restores into new tables, and the stack pins the old ones, so the items are copied back. */
export async function restoreTables(
  platform: Platform,
  { at, withRegistry, quietAfterMs = QUIET_AFTER_MS }: Restoring,
): Promise<number> {
  const { client, tableName } = platform.database;
  const { wakeConcurrency } = operationsOf(platform);
  const copyOf = (table: Table): string => copyName(tableName(table), at);
  for (const table of TABLES) {
    const restore = new RestoreTableToPointInTimeCommand({
      SourceTableName: tableName(table),
      TargetTableName: copyOf(table),
      RestoreDateTime: new Date(at),
    });
    await client.send(restore).catch((error: unknown) => {
      if (!(error instanceof TableAlreadyExistsException || error instanceof TableInUseException))
        throw error;
    });
  }

  try {
    await stopPlatform(platform);
    // A paused mind's wake still books income.
    await limitWakes(platform, 0);
    {
      using _ = startProgress('Waiting for the copies, and for running jobs to end');
      const waiter = { client, maxWaitTime: DAY_MS / SECOND_MS, maxDelay: 30 };
      await Promise.all([
        sleep(quietAfterMs),
        ...TABLES.map((table) => waitUntilTableExists(waiter, { TableName: copyOf(table) })),
      ]);
    }
    const changed = await rollBack(platform.database, copyOf, withRegistry);
    await finishPlatformPause(platform);
    await limitWakes(platform, wakeConcurrency);
    for (const table of TABLES)
      await client.send(new DeleteTableCommand({ TableName: copyOf(table) }));
    return changed;
  } catch (cause) {
    throw new Error('The restore is not finished, and minds are stopped. Run it again.', { cause });
  }
}

async function limitWakes({ aws, outputs }: Platform, most: number | undefined): Promise<void> {
  const [client, FunctionName] = [new LambdaClient(aws), outputs.wakeArn];
  if (most === undefined) await client.send(new DeleteFunctionConcurrencyCommand({ FunctionName }));
  else
    await client.send(
      new PutFunctionConcurrencyCommand({ FunctionName, ReservedConcurrentExecutions: most }),
    );
}
