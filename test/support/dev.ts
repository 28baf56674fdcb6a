import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { MINDS } from './command.ts';

/** A real `minds dev`, which is killed when the test ends. */
export function spawnDev(data, args = [], env = {}) {
  const child = spawn(process.execPath, [MINDS, 'dev', '--port', '0', '--data', data, ...args], {
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'close');
  const dev = {
    stdout: '',
    stderr: '',
    stop: (signal) => child.kill(signal) && exited,
    says: (words) =>
      new Promise((resolve, reject) => {
        const look = () => (dev.stdout + dev.stderr).includes(words) && resolve(dev);
        for (const stream of ['stdout', 'stderr']) child[stream].on('data', look);
        look();
        void exited.then(() => reject(new Error(dev.stderr)));
      }),
  };
  for (const stream of ['stdout', 'stderr'])
    child[stream].on('data', (chunk) => (dev[stream] += chunk));
  onTestFinished(() => dev.stop('SIGKILL'));
  return dev;
}

export const startDev = (data, args, env) => spawnDev(data, args, env).says('Running at');
