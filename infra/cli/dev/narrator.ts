import { publishedTicks } from '../../../functions/core/record/tick-record.ts';
import { findMind } from '../find-mind.ts';
import type { Platform } from '../platform.ts';
import { oneLine, styled } from '../terminal.ts';
import { readStatus, stateWords } from '../views/status.ts';
import { tickWords } from '../views/tick.ts';

const TICKS_AT_A_TIME = 6;

export type Narrate = (mint: string) => Promise<void>;

/** Tells what is new with a mind: a change of state, and the ticks that it has published since `since`. */
export function narrator(platform: Platform, since: number, say: (line: string) => void): Narrate {
  const known = new Map<string, { state: string; ticks: Set<string> }>();

  const tell: Narrate = async (mint) => {
    const { store, symbol } = await findMind(platform, mint);
    const [status, ticks] = await Promise.all([
      readStatus(store, platform.now()),
      Array.fromAsync(publishedTicks(store, TICKS_AT_A_TIME)),
    ]);
    const before = known.get(mint);
    const state = `${status.state} ${status.reason}`;
    known.set(mint, { state, ticks: new Set(ticks.map(({ id }) => id)) });

    if (state !== before?.state) {
      const money =
        status.state === 'asleep'
          ? ''
          : `, with $${status.purseUsd} to think with and ${status.treasurySol} SOL in its treasury`;
      say(`${styled('bold', oneLine(symbol))} is ${stateWords(status)}${money}.\n`);
    }
    for (const tick of ticks)
      if (tick.at >= since && !before?.ticks.has(tick.id)) say(tickWords(symbol, tick));
  };

  let lastTelling: Promise<void> = Promise.resolve();
  // It fails only when the platform is stopping.
  return (mint) => (lastTelling = lastTelling.then(() => tell(mint)).catch(() => undefined));
}
