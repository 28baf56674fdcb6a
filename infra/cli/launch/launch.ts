import { emptyTreasury, TREASURY } from '../../../functions/core/books/treasury.ts';
import {
  DIRECTORY,
  directoryKey,
  LAUNCH_RECORD,
} from '../../../functions/core/mind/launch-record.ts';
import { TERMS } from '../../../functions/core/mind/terms.ts';
import { PAUSE_NOTICE } from '../../../functions/core/mind/platform-pause.ts';
import { emptyPurse } from '../../../functions/core/purse/purse.ts';
import { publishNotice } from '../../../functions/core/record/notices.ts';
import { writePurseInPublic } from '../../../functions/core/record/vitals.ts';
import { openStore } from '../../../functions/core/store/store.ts';
import { askSettle } from '../invoke.ts';
import { findPlatformPause } from '../pause-all.ts';
import type { Platform } from '../platform.ts';
import { assertSameMind, type LaunchPlan } from './plan.ts';
import { ensureSchedule } from './schedule.ts';

/** The mind comes first and its token last, and each step can be repeated. */
export async function launchMind(
  platform: Platform,
  { record, settings }: LaunchPlan,
): Promise<void> {
  const { mint, name, symbol, creation } = record;
  const { pausedAt } = (await findPlatformPause(platform)) ?? {};
  const now = platform.now();
  const { thinking } = await openStore(platform.database, mint).transact(async (transaction) => {
    const earlier = await transaction.find(LAUNCH_RECORD);
    if (earlier) {
      assertSameMind(earlier, {
        ...record,
        model: record.model.id,
        uri: creation?.uri || undefined,
      });
      return transaction.read(TERMS);
    }
    transaction.write(LAUNCH_RECORD, record);
    transaction.write(TERMS, { ...settings, pausedAt: pausedAt && now });
    if (pausedAt) publishNotice(transaction, 'keeper', PAUSE_NOTICE, now);
    writePurseInPublic(transaction, 'keeper', emptyPurse(), now);
    transaction.write(TREASURY, emptyTreasury(record.token.decimals));
    transaction.append(DIRECTORY, directoryKey(symbol, mint), { mint, name, symbol });
    return settings;
  });
  try {
    await ensureSchedule(platform, mint, thinking);
    if (creation) await askSettle(platform, { ask: 'createToken', mint });
  } catch (cause) {
    throw new Error(
      `The mind of ${symbol} is recorded, and its launch is not finished. Run the same command again.`,
      { cause },
    );
  }
}
