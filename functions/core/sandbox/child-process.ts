import { spawn } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { frameReader, REPLY_FD, toFrame, type FromChild } from './frames.ts';

const MOST_MESSAGE_BYTES = 64_000_000;
/** The kernel ends a spinning child at this point, even if its parent died first. */
const MOST_CPU_SECONDS = 300;
/** `env -i` drops the variables that `sh` sets for itself. */
const LAUNCH = `ulimit -c 0; ulimit -t ${MOST_CPU_SECONDS}; exec /usr/bin/env -i "$@"`;

export type Ending = 'memory' | 'crash';

export interface ChildProcess {
  send(message: unknown): void;
  onMessage: (message: FromChild) => void;
  /** Heap, Buffers and WebAssembly together. Zero where there is no `/proc`. */
  residentMb(): number;
  hasEnded(): boolean;
  ended: Promise<Ending>;
  kill(): Promise<unknown>;
}

export function startChild(script: string, heapMb: number): ChildProcess {
  // The permission model compares real paths.
  const path = realpathSync(script);
  const flags = [
    '--permission',
    `--allow-fs-read=${path}`,
    '--disallow-code-generation-from-strings',
    `--max-old-space-size=${heapMb}`,
    '--max-semi-space-size=8',
  ];
  const spawned = spawn('/bin/sh', ['-c', LAUNCH, 'sh', process.execPath, ...flags, path], {
    cwd: '/',
    env: {},
    stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
  });
  let ending: Ending = 'crash';
  let hasEnded = false;
  const ended = new Promise<Ending>((resolve) => {
    const end = (): void => {
      hasEnded = true;
      resolve(ending);
    };
    spawned.once('close', end).on('error', end);
  });
  // A write to a child that has just died fails, and `ended` reports that.
  spawned.stdin?.on('error', () => {});
  spawned.stderr?.on('data', (chunk: Buffer) => {
    if (chunk.includes('out of memory')) ending = 'memory';
  });

  const child: ChildProcess = {
    send: (message) => void spawned.stdin?.write(toFrame(message)),
    onMessage: () => {},
    residentMb: () => residentMb(spawned.pid),
    hasEnded: () => hasEnded,
    ended,
    kill() {
      spawned.kill('SIGKILL');
      return ended;
    },
  };
  const read = frameReader(MOST_MESSAGE_BYTES);
  const replies = spawned.stdio[REPLY_FD] as Readable;
  replies.on('error', () => void child.kill());
  replies.on('data', (chunk: Buffer) => {
    try {
      for (const message of read(chunk)) child.onMessage(message as FromChild);
    } catch (error) {
      replies.destroy(error as Error);
    }
  });
  return child;
}

function residentMb(pid: number | undefined): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1_024;
  } catch {
    return 0;
  }
}
