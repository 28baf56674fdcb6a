import { counted } from '../../../functions/core/counted.ts';
import { isWoundDown, windDownOf } from '../../../functions/core/mind/state.ts';
import { readTerms, TERMS } from '../../../functions/core/mind/terms.ts';
import { PURSE, withAccount, ZONES } from '../../../functions/core/purse/purse.ts';
import { publishNotice } from '../../../functions/core/record/notices.ts';
import { allMinds, assertOneOrAll, findMind, forEachMind, type Mind } from '../find-mind.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import {
  endPlatformPause,
  findPlatformPause,
  finishPlatformPause,
  pauseMind,
  stopPlatform,
} from '../pause-all.ts';
import { connect, type Platform } from '../platform.ts';
import { oneLine } from '../terminal.ts';

type Options = GlobalOptions & { all?: boolean };

const woundDown = ({ symbol }: Mind): Error =>
  new Error(`${symbol} is wound down, which is for good.`);

export async function pause(options: Options, name: string | undefined): Promise<void> {
  assertOneOrAll(name, options.all);
  const platform = await connect(options);
  if (name === undefined) {
    await stopPlatform(platform);
    if (platform.outputs.operations)
      remark("Thinking and signing have stopped. Writing that in each mind's feed.");
    return tell(options, platform, 'Paused', await finishPlatformPause(platform));
  }
  const mind = await findMind(platform, name);
  const platformPause = await findPlatformPause(platform);
  const since = platformPause?.isCopied ? undefined : platformPause?.pausedAt;
  if (!(await pauseMind(platform, mind, since ?? platform.now()))) throw woundDown(mind);
  tell(options, platform, 'Paused', [mind]);
}

export async function resume(options: Options, name: string | undefined): Promise<void> {
  assertOneOrAll(name, options.all);
  const platform = await connect(options);
  const minds = name === undefined ? await allMinds(platform) : [await findMind(platform, name)];
  const platformPause = await findPlatformPause(platform);
  await finishPlatformPause(platform);
  const areResumed = await forEachMind(minds, (mind) => resumeMind(platform, mind, options.all));
  if (options.all) await endPlatformPause(platform, platformPause);
  const resumed = minds.filter((_, index) => areResumed[index]);
  tell(options, platform, 'Resumed', resumed);
}

function resumeMind(platform: Platform, mind: Mind, isAmongAll = false): Promise<boolean> {
  const { store, symbol } = mind;
  return store.transact(async (transaction) => {
    const now = platform.now();
    const [terms, purse] = await Promise.all([
      readTerms(transaction, now),
      transaction.read(PURSE),
    ]);
    const windDown = windDownOf(terms, purse);
    if (isAmongAll && windDown) {
      remark(`${symbol} is left to its wind-down.`);
      return false;
    }
    if (isWoundDown(terms, purse, now)) throw woundDown(mind);
    if (purse.haltedAt !== undefined) remark(`${symbol} stays halted until its model returns.`);
    if (windDown) remark(`This calls off the wind-down of ${symbol}.`);

    const retrying = ZONES.reduce((changed, zone) => {
      const { stall } = purse[zone];
      return stall ? withAccount(changed, zone, { stall: { ...stall, retryAt: now } }) : changed;
    }, purse);
    if (retrying !== purse) transaction.write(PURSE, retrying);
    if (terms.pausedAt === undefined && !windDown) return true;
    transaction.write(TERMS, { ...terms, pausedAt: undefined, windDown: undefined });
    publishNotice(
      transaction,
      'keeper',
      `The keeper resumed the mind${windDown ? ', which calls off its wind-down' : ''}.`,
      now,
    );
    return true;
  });
}

function tell(
  options: Options,
  { label }: Platform,
  done: 'Paused' | 'Resumed',
  minds: Mind[],
): void {
  const whom = options.all ? counted(minds.length, 'mind') : oneLine(minds[0]?.symbol ?? '');
  print(
    options,
    { [done.toLowerCase()]: minds.map(({ mint }) => mint), platform: label },
    `${done} ${whom} on ${label}.`,
  );
}
