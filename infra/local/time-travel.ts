import type { Poller } from './aws/poller.ts';
import type { LocalScheduler } from './aws/scheduler.ts';
import type { Clock } from './clock.ts';

export interface TimeTravel {
  /** Moves the clock and fires nothing. */
  skip(durationMs: number): Promise<void>;
  /** Moves the clock from wake to wake, and lets all that each starts come to its end. */
  run(durationMs: number): Promise<void>;
}

/** The clock moves only while nothing runs, or a tick would find its lease gone mid-thought. */
export function timeTravel(clock: Clock, scheduler: LocalScheduler, poller: Poller): TimeTravel {
  let lastJourney: Promise<void> = Promise.resolve();
  const inTurn =
    (journey: (until: number) => Promise<void>) =>
    (durationMs: number): Promise<void> => {
      const begin = async (): Promise<void> => {
        await poller.drain();
        const until = clock.now() + durationMs;
        await journey(until);
        clock.advanceTo(until);
      };
      return (lastJourney = lastJourney.then(begin, begin));
    };

  return {
    skip: inTurn(async () => undefined),
    run: inTurn(async (until) => {
      for (let at = scheduler.nextAt(); at <= until; at = scheduler.nextAt()) {
        clock.advanceTo(at);
        await scheduler.fireDue();
        await poller.drain();
      }
    }),
  };
}
