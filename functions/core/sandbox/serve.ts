import { readSync, writeSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { HEADER_BYTES, REPLY_FD, toFrame, type FromChild } from './frames.ts';

/** A child's main loop: one job at a time, until the parent goes away. */
export async function serve<Job, Result>(work: (job: Job) => Promise<Result>): Promise<never> {
  for (;;) send({ done: await work(receive() as Job) });
}

/** Blocks until the parent answers, so that even a property getter can load what it needs. */
export function askParent(question: unknown): unknown {
  send({ ask: question });
  return receive();
}

function send(message: FromChild): void {
  const frame = toFrame(message);
  for (let sent = 0; sent < frame.length;) sent += writeSync(REPLY_FD, frame, sent);
}

function receive(): unknown {
  return deserialize(readExactly(readExactly(HEADER_BYTES).readUInt32BE()));
}

function readExactly(length: number): Buffer {
  const bytes = Buffer.alloc(length);
  for (let filled = 0; filled < length;) {
    const count = readSync(0, bytes, filled, length - filled, null);
    if (count === 0) process.exit(0);
    filled += count;
  }
  return bytes;
}
