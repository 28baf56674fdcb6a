/** A whole body, or nothing as soon as it passes the limit. Leaving the loop cancels the rest. */
export async function readAtMost(
  body: AsyncIterable<Uint8Array> | null,
  mostBytes: number,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let receivedBytes = 0;
  for await (const chunk of body ?? []) {
    receivedBytes += chunk.length;
    if (receivedBytes > mostBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
