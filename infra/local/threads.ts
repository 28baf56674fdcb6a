import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import type { Clock } from './clock.ts';

export interface PoolSpec {
  /** A module that exports `handler`. */
  moduleUrl: string;
  env: Record<string, string>;
  clock: Clock;
  timeoutMs: number;
  mostThreads: number;
  onLine: (line: string) => void;
}

/** Threads that each take one event at a time, as Lambda's instances do. */
export interface Pool {
  invoke<Result>(event: unknown): Promise<Result>;
  /** Ends every thread where it stands, as a crash would. */
  kill(): Promise<void>;
  close(): Promise<void>;
}

export function startPool(spec: PoolSpec): Pool {
  const threads = new Set<Worker>();
  const idle = new Set<Worker>();
  const waiting: (() => void)[] = [];
  let isClosed = false;

  const start = (): Worker => {
    const thread = new Worker(new URL('thread-entry.js', import.meta.url), {
      workerData: { moduleUrl: spec.moduleUrl, offsetMs: spec.clock.offsetMs },
      env: spec.env,
      execArgv: [],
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
      waiting.shift()?.();
    });
    threads.add(thread);
    return thread;
  };

  const take = async (): Promise<Worker> => {
    while (!isClosed) {
      const [thread] = idle;
      if (thread && idle.delete(thread)) return thread;
      if (threads.size < spec.mostThreads) return start();
      await new Promise<void>((resolve) => waiting.push(resolve));
    }
    throw new Error('The platform is stopping.');
  };

  const kill = async (): Promise<void> => {
    idle.clear();
    await Promise.all([...threads].map((thread) => thread.terminate()));
  };

  return {
    kill,
    close() {
      isClosed = true;
      for (const resume of waiting.splice(0)) resume();
      return kill();
    },
    async invoke<Result>(event: unknown) {
      const thread = await take();
      const reply = await ask<Result>(thread, event, spec.timeoutMs);
      idle.add(thread);
      waiting.shift()?.();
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
