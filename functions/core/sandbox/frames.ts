import { deserialize, serialize } from 'node:v8';

/** The child reads its standard input and writes here, so a library's logging cannot break a frame. */
export const REPLY_FD = 3;
export const HEADER_BYTES = 4;

export type FromChild = { ask: unknown } | { done: unknown };

export function toFrame(message: unknown): Buffer {
  const body = serialize(message);
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  return Buffer.concat([header, body]);
}

/** Takes a stream's chunks, and gives the messages that each one completes. */
export function frameReader(mostBytes: number): (chunk: Buffer) => unknown[] {
  let chunks: Buffer[] = [];
  let heldBytes = 0;
  let wantedBytes = HEADER_BYTES;
  let inBody = false;
  return (chunk) => {
    chunks.push(chunk);
    heldBytes += chunk.length;
    if (heldBytes < wantedBytes) return [];
    const messages: unknown[] = [];
    let held = Buffer.concat(chunks);
    while (held.length >= wantedBytes) {
      const part = held.subarray(0, wantedBytes);
      held = held.subarray(wantedBytes);
      if (inBody) messages.push(deserialize(part));
      wantedBytes = inBody ? HEADER_BYTES : part.readUInt32BE();
      inBody = !inBody;
      if (wantedBytes > mostBytes) throw new Error(`A message is over ${mostBytes} bytes.`);
    }
    chunks = [held];
    heldBytes = held.length;
    return messages;
  };
}
