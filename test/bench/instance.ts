import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';

const RUNTIME = join(import.meta.dirname, 'runtime.js');

/**
 * One Lambda instance, as a process of its own. The first invocation's figures run from the start
 * of the process. CPU time is that of all its threads.
 */
export function startInstance({ file, env, timeoutMs = 60_000 }, execArgv = []) {
  let startedAt = performance.now();
  const child = fork(RUNTIME, [file], { env, execArgv, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const instance = { log: '', pid: child.pid };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (instance.log += chunk));
  const closed = Promise.all([once(child, 'exit'), finished(child.stdout), finished(child.stderr)]);
  /** Its log is whole only after this. */
  const end = async () => {
    if (child.connected) child.disconnect();
    await closed;
  };
  let cpuSoFarMs = 0;

  return Object.assign(instance, {
    async invoke(event) {
      startedAt ??= performance.now();
      child.send({ event, timeoutMs });
      const [reply] = await Promise.race([once(child, 'message'), closed]);
      if (!reply?.cpuMs || reply.result?.batchItemFailures?.length)
        throw new Error(`${file} failed:\n${instance.log.slice(0, 2_000)}`);
      const run = {
        ...reply,
        wallMs: performance.now() - startedAt,
        cpuMs: reply.cpuMs - cpuSoFarMs,
      };
      [startedAt, cpuSoFarMs] = [undefined, reply.cpuMs];
      return run;
    },
    end,
    [Symbol.asyncDispose]: end,
  });
}

/** A new process, to the end of its first invocation. */
export async function coldStart(bundle, event) {
  await using instance = startInstance(bundle);
  return await instance.invoke(event);
}

export const EMPTY = { file: 'data:text/javascript,export const handler = () => {}', env: {} };

export const delivery = (job) => ({
  Records: [
    {
      messageId: 'bench',
      receiptHandle: 'bench',
      body: JSON.stringify(job),
      attributes: { ApproximateReceiveCount: '1' },
    },
  ],
});
