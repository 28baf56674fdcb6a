import { PAUSE_NOTICE, PLATFORM_PAUSE } from '../../functions/core/mind/platform-pause.ts';
import type { PlatformPause } from '../../functions/core/mind/platform-pause.ts';
import { isWoundDown } from '../../functions/core/mind/state.ts';
import { readTerms, TERMS } from '../../functions/core/mind/terms.ts';
import { PURSE } from '../../functions/core/purse/purse.ts';
import { publishNotice } from '../../functions/core/record/notices.ts';
import { getItem } from '../../functions/core/store/items.ts';
import { DOC_KEY, transact } from '../../functions/core/store/transaction.ts';
import { allMinds, forEachMind, type Mind } from './find-mind.ts';
import type { Platform } from './platform.ts';

export async function findPlatformPause({
  database,
}: Platform): Promise<PlatformPause | undefined> {
  const pause = (await getItem({ database, shelf: PLATFORM_PAUSE, mint: '' }, DOC_KEY))?.item;
  return pause?.pausedAt === undefined ? undefined : pause;
}

function changePause(
  { database }: Platform,
  change: (before: PlatformPause | undefined) => PlatformPause | undefined,
): Promise<void> {
  return transact(database, '', async (transaction) => {
    const after = change(await transaction.find(PLATFORM_PAUSE));
    if (after) transaction.write(PLATFORM_PAUSE, after);
  });
}

/** The one write that stops every mind. */
export function stopPlatform(platform: Platform): Promise<void> {
  return changePause(platform, (before) =>
    before?.pausedAt !== undefined && !before.isCopied
      ? undefined
      : { pausedAt: platform.now(), isCopied: false },
  );
}

/** Unless another `pause --all` has come since `ended` was read. */
export function endPlatformPause(platform: Platform, ended?: PlatformPause): Promise<void> {
  return changePause(platform, (before) =>
    ended && before?.pausedAt === ended.pausedAt ? { isCopied: true } : undefined,
  );
}

/** Copies the platform's pause into each mind's terms and feed, where that is still to do. */
export async function finishPlatformPause(platform: Platform): Promise<Mind[]> {
  const { pausedAt, isCopied } = (await findPlatformPause(platform)) ?? {};
  if (pausedAt === undefined || isCopied) return [];
  const minds = await allMinds(platform);
  const arePaused = await forEachMind(minds, (mind) => pauseMind(platform, mind, pausedAt));
  await changePause(platform, (before) =>
    before?.pausedAt === pausedAt ? { pausedAt, isCopied: true } : undefined,
  );
  return minds.filter((_, index) => arePaused[index]);
}

/** False for a mind that is wound down. */
export function pauseMind(platform: Platform, { store }: Mind, pausedAt: number): Promise<boolean> {
  return store.transact(async (transaction) => {
    const now = platform.now();
    // A mind that is thinking writes its purse often, and must not make its own pause start over.
    const [terms, purse] = await Promise.all([readTerms(transaction, now), store.read(PURSE)]);
    if (isWoundDown(terms, purse, now)) return false;
    if (terms.pausedAt === undefined) {
      transaction.write(TERMS, { ...terms, pausedAt });
      publishNotice(transaction, 'keeper', PAUSE_NOTICE, pausedAt);
    }
    return true;
  });
}
