import { startChild, type ChildProcess, type Ending } from './child-process.ts';

const MEMORY_CHECK_MS = 10;
/** The rest of the cap is for Node itself, the young heap and Buffers. */
const HEAP_SHARE = 0.7;

export type Stop = Ending | 'time';
export type Outcome<Result> = { result: Result } | { stopped: Stop };
type Answer = (question: unknown) => Promise<unknown>;

export interface Sandbox<Job, Result> {
  /** Jobs take turns. `answer` serves the child's `askParent`; if it fails, so does the run. */
  run(job: Job, timeoutMs: number, answer?: Answer): Promise<Outcome<Result>>;
  close(): Promise<void>;
}

/** Runs a bundled script in a child that starts with the first job, and again after each kill. */
export function openSandbox<Job, Result>(script: string, memoryMb: number): Sandbox<Job, Result> {
  let child: ChildProcess | undefined;
  let lastTurn: Promise<unknown> = Promise.resolve();
  let onEnded: (ending: Ending) => void;

  async function runNow(job: Job, timeoutMs: number, answer?: Answer): Promise<Outcome<Result>> {
    const { promise, resolve, reject } = Promise.withResolvers<Outcome<Result>>();
    onEnded = (stopped) => resolve({ stopped });
    if (!child || child.hasEnded()) {
      child = startChild(script, Math.floor(memoryMb * HEAP_SHARE));
      void child.ended.then((ending) => onEnded(ending));
    }
    const running = child;
    running.onMessage = (message) => {
      if ('done' in message) resolve({ result: message.done as Result });
      else answer?.(message.ask).then((reply) => running.send(reply), reject);
    };
    const deadline = setTimeout(() => resolve({ stopped: 'time' }), timeoutMs);
    const watch = setInterval(() => {
      if (running.residentMb() > memoryMb) resolve({ stopped: 'memory' });
    }, MEMORY_CHECK_MS);
    let isReusable = false;
    try {
      running.send(job);
      const outcome = await promise;
      // What one job leaves behind must not count against the next.
      isReusable = 'result' in outcome && running.residentMb() < memoryMb / 2;
      return outcome;
    } finally {
      clearTimeout(deadline);
      clearInterval(watch);
      running.onMessage = () => {};
      if (!isReusable) await running.kill();
    }
  }

  return {
    run(job, timeoutMs, answer) {
      const turn = lastTurn.then(() => runNow(job, timeoutMs, answer));
      lastTurn = turn.catch(() => {});
      return turn;
    },
    async close() {
      await lastTurn;
      await child?.kill();
    },
  };
}
