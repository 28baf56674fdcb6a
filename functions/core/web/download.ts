import type { LookupAddress } from 'node:dns';
import { Agent, fetch, type Response } from 'undici';
import { FetchFailure } from './fetch-failure.ts';
import { readAtMost } from './read-body.ts';

const MOST_BODY_BYTES = 10_000_000;
const MOST_SILENCE_MS = 10_000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const BINARY_TYPE = /^(?:image\/(?!svg)|audio\/|video\/|font\/)[\w.+-]{1,60}/i;
const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; Tokenminds)',
  accept: 'text/html,application/xhtml+xml,application/json,text/plain,application/pdf,*/*;q=0.5',
  'accept-language': 'en,*;q=0.5',
};

export interface Body {
  bytes: Uint8Array;
  contentType: string;
}

/** One request, to the addresses that were checked and no others. */
export async function download(
  url: URL,
  addresses: LookupAddress[],
  signal: AbortSignal,
): Promise<Body | { location: string }> {
  const dispatcher = new Agent({
    headersTimeout: MOST_SILENCE_MS,
    bodyTimeout: MOST_SILENCE_MS,
    // Choosing the family makes Node ask for a list. The certificate is still checked by name.
    connect: { autoSelectFamily: true, lookup: (_name, _options, done) => done(null, addresses) },
  });
  try {
    const response = await fetch(url, { dispatcher, signal, headers: HEADERS, redirect: 'manual' });
    const location = response.headers.get('location');
    // Header values arrive as Latin-1, and browsers read this one as UTF-8.
    if (location && REDIRECTS.has(response.status))
      return { location: Buffer.from(location, 'latin1').toString() };
    return await bodyOf(response);
  } finally {
    await dispatcher.destroy();
  }
}

async function bodyOf({ ok, status, headers, body }: Response): Promise<Body> {
  if (!ok) throw new FetchFailure(`The server answered with HTTP status ${status}.`);
  const contentType = headers.get('content-type') ?? '';
  const binaryType = BINARY_TYPE.exec(contentType)?.[0];
  if (binaryType) throw new FetchFailure(`This is a binary file (${binaryType}), not text.`);
  const isTooLarge = Number(headers.get('content-length')) > MOST_BODY_BYTES;
  const bytes = isTooLarge ? undefined : await readAtMost(body, MOST_BODY_BYTES);
  if (!bytes) throw new FetchFailure(`The page is over the limit of ${MOST_BODY_BYTES / 1e6} MB.`);
  return { bytes, contentType };
}
