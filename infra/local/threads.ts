import { getCompileCacheDir } from 'node:module';
import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import type { Clock } from './clock.ts';

const HELD_UP_MS = 2_000;

export interface PoolSpec {
  /** A module that exports `handler`. */
  moduleUrl: string;
  env: Record<string, string>;
  clock: Clock;
  timeoutMs: number;
  memoryMb?: number;
  mostThreads: number;
  /** A thread costs a cold start and 50 MB, so beyond these more start only when all are held up. */
  eagerThreads?: number;
  onLine: (line: string) => void;
}

/** Threads that each take one event at a time, as Lambda's instances do. */
export interface Pool {
  invoke<Result>(event: unknown): Promise<Result>;
  /** Has a thread load its code before the first event comes. */
  warm(): void;
  /** Ends every thread where it stands, as a crash would. */
  kill(): Promise<void>;
  close(): Promise<void>;
}

export function startPool(spec: PoolSpec): Pool {
  const threads = new Set<Worker>();
  const idle = new Set<Worker>();
  const waiting: ((thread: Worker | undefined) => void)[] = [];
  let heldUp: NodeJS.Timeout | undefined;
  let isClosed = false;

  const start = (): Worker => {
    const thread = new Worker(new URL('thread-entry.js', import.meta.url), {
      workerData: {
        moduleUrl: spec.moduleUrl,
        offsetMs: spec.clock.offsetMs,
        compileCache: getCompileCacheDir(),
      },
      env: spec.env,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: spec.memoryMb },
      stdout: true,
      stderr: true,
    });
    for (const input of [thread.stdout, thread.stderr])
      createInterface({ input }).on('line', spec.onLine);
    thread.on('error', (error) =>
      spec.onLine(JSON.stringify({ level: 'ERROR', message: String(error) })),
    );
    thread.on('exit', () => {
      threads.delete(thread);
      idle.delete(thread);
      handOut();
    });
    threads.add(thread);
    return thread;
  };

  /** Gives threads to those who wait, in order. */
  const handOut = (mostThreads = spec.eagerThreads ?? 1): void => {
    while (waiting.length > 0) {
      const [free] = idle;
      if (!free && threads.size >= Math.min(mostThreads, spec.mostThreads)) break;
      if (free) idle.delete(free);
      waiting.shift()?.(free ?? start());
      clearTimeout(heldUp);
      heldUp = undefined;
    }
    if (waiting.length > 0 && threads.size < spec.mostThreads)
      heldUp ??= setTimeout(() => handOut(2 * threads.size), HELD_UP_MS);
  };

  const take = async (): Promise<Worker> => {
    const { promise, resolve } = Promise.withResolvers<Worker | undefined>();
    if (isClosed) resolve(undefined);
    else waiting.push(resolve);
    handOut();
    const thread = await promise;
    if (!thread) throw new Error('The platform is stopping.');
    return thread;
  };

  const kill = async (): Promise<void> => {
    idle.clear();
    await Promise.all([...threads].map((thread) => thread.terminate()));
  };

  return {
    kill,
    warm() {
      if (threads.size === 0 && !isClosed) idle.add(start());
    },
    close() {
      isClosed = true;
      clearTimeout(heldUp);
      for (const resume of waiting.splice(0)) resume(undefined);
      return kill();
    },
    async invoke<Result>(event: unknown) {
      const thread = await take();
      const reply = await ask<Result>(thread, event, spec.timeoutMs);
      idle.add(thread);
      handOut();
      if (reply.error !== undefined) throw new Error(reply.error);
      return reply.result;
    },
  };
}

function ask<Result>(
  thread: Worker,
  event: unknown,
  timeoutMs: number,
): Promise<{ result: Result; error?: string }> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => void thread.terminate(), timeoutMs);
    const onExit = (): void => {
      clearTimeout(timer);
      reject(new Error('The function was stopped before it answered.'));
    };
    thread.once('exit', onExit).once('message', (reply) => {
      clearTimeout(timer);
      thread.off('exit', onExit);
      resolve(reply);
    });
    thread.postMessage({ event, timeoutMs });
  });
}
