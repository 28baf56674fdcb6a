import { DIRECTORY } from '../../../functions/core/mind/launch-record.ts';
import { PLATFORM_PAUSE } from '../../../functions/core/mind/platform-pause.ts';
import { NOTICES } from '../../../functions/core/record/notices.ts';
import { queryItems, type Database } from '../../../functions/core/store/items.ts';
import { TABLES, type Table } from '../../../functions/core/store/shelf.ts';
import { startProgress } from '../progress.ts';
import { copyBack } from './copy-back.ts';

async function mintsIn(database: Database): Promise<Set<string>> {
  const listings = queryItems({ database, shelf: DIRECTORY, mint: '' });
  return new Set(await Array.fromAsync(listings, ({ mint }) => mint));
}

/**
 * Makes the stack's tables the same as their earlier copies, and gives how many items that changed.
 * A mind launched since is left whole, and so is what the keeper has set, unless `withRegistry`.
 */
export async function rollBack(
  live: Database,
  copyOf: (table: Table) => string,
  withRegistry: boolean,
): Promise<number> {
  const [now, then] = await Promise.all([mintsIn(live), mintsIn({ ...live, tableName: copyOf })]);
  const newer = now.difference(then);
  const isKept = (key: string): boolean =>
    newer.has(key.slice(key.lastIndexOf('#') + 1)) ||
    key === `${PLATFORM_PAUSE.prefix}#` ||
    (!withRegistry && key.startsWith(`${NOTICES.keeper.prefix}#`));
  // Its one partition lists the newer minds too.
  const onlyGrows = (key: string): boolean => key === `${DIRECTORY.prefix}#`;

  using progress = startProgress('Comparing the tables');
  let [read, changed] = [0, 0];
  for (const table of TABLES.filter((each) => withRegistry || each !== 'registry')) {
    changed += await copyBack({
      client: live.client,
      from: copyOf(table),
      to: live.tableName(table),
      isKept,
      onlyGrows,
      onRead: (items) => progress.show(`Compared ${(read += items)} items, now in ${table}`),
    });
  }
  return changed;
}
