import type { Dispatch } from '../../../functions/core/lambda/jobs.ts';
import { ZONES } from '../../../functions/core/purse/purse.ts';
import { publishedTicks } from '../../../functions/core/record/tick-record.ts';
import { findMind } from '../find-mind.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { oneLine, shortTime } from '../terminal.ts';
import { nextWords, readStatus, stateWords } from '../views/status.ts';
import { tickWords } from '../views/tick.ts';
import { waitForWake, wakeMind } from '../wake-mind.ts';

export async function wake(
  options: GlobalOptions & { wait?: boolean },
  name: string,
): Promise<void> {
  const platform = await connect(options);
  const { store, mint, symbol } = await findMind(platform, name);
  const woken = await wakeMind(platform, store);
  if (woken.chainUnreadable)
    remark(
      'warning: the Solana RPC could not be read, so no income was booked. See `minds secrets set --help`.',
    );
  if (options.wait) await waitForWake(platform, store, woken);

  const started = woken.sent.map(jobName);
  const status = await readStatus(store, platform.now());
  const ticks = options.wait
    ? await Array.fromAsync(publishedTicks(store, { last: ZONES.length }))
    : [];
  const nextTicks = status.state === 'awake' && (options.wait || started.length === 0) ? ZONES : [];
  const lines = [
    `Woke ${oneLine(symbol)} on ${platform.label}: ${started.length > 0 ? `started ${started.join(', ')}` : 'nothing is due'}.`,
    ...ticks.filter(({ at }) => at >= woken.at).map((tick) => tickWords(symbol, tick)),
    `It is ${stateWords(status)}.`,
    ...(status.movesWaitUntil
      ? [
          `  A move waits until ${shortTime(status.movesWaitUntil)}, and its tick is published when it has ended.`,
        ]
      : []),
    ...nextTicks.map((zone) => `  ${zone.toUpperCase()} ${nextWords(status[zone])}.`),
  ];
  print(
    options,
    { mint, started, state: status.state, platform: platform.label },
    lines.join('\n'),
  );
}

function jobName({ queue, job }: Dispatch): string {
  return job.job === 'tick' ? queue.toUpperCase() : job.job;
}
