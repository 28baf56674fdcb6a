import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { join } from 'node:path';
import { openSandbox, type Stop } from '../sandbox/sandbox.ts';
import type { Converted, Downloaded } from './convert/convert.ts';
import { checkedAddresses, parseAddress, type Resolve } from './destination.ts';
import { download } from './download.ts';
import { FetchFailure } from './fetch-failure.ts';

const DEFAULT_TIMEOUT_MS = 20_000;
const MOST_REDIRECTS = 10;
const PAGE_MEMORY_MB = 384;

const STOPS: Record<Stop, string> = {
  time: 'The page took too long to turn into text.',
  memory: 'The page took too much memory to turn into text.',
  crash: 'The page could not be turned into text.',
};

export type Fetched = { visited: string[] } & ({ url: string; text: string } | { error: string });

export interface Fetcher {
  /** The time covers everything: names, redirects, the body and its conversion. */
  fetch(url: string, timeoutMs?: number, isRevoked?: (url: string) => boolean): Promise<Fetched>;
  close(): Promise<void>;
}

export interface FetcherOptions {
  childFolder: string;
  /** Exact `host:port` pairs that may be fetched although they are private. */
  allowedHosts?: readonly string[];
  resolve?: Resolve;
}

export function openFetcher({
  childFolder,
  allowedHosts = [],
  resolve = (hostname) => lookup(hostname, { all: true }),
}: FetcherOptions): Fetcher {
  const converter = openSandbox<Downloaded, Converted>(
    join(childFolder, 'page.mjs'),
    PAGE_MEMORY_MB,
  );

  async function follow(
    first: string,
    visited: string[],
    signal: AbortSignal,
    isRevoked?: (url: string) => boolean,
  ): Promise<Downloaded> {
    // A name lookup cannot be cancelled, only left behind.
    const timedOut = once(signal, 'abort').then(() => []);
    let url = parseAddress(first);
    while (visited.length <= MOST_REDIRECTS) {
      if (isRevoked?.(url.href))
        throw new FetchFailure('That source has been revoked, and is not read again.');
      const addresses = await Promise.race([
        checkedAddresses(url, allowedHosts, resolve),
        timedOut,
      ]);
      signal.throwIfAborted();
      visited.push(url.href);
      const reply = await download(url, addresses, signal);
      if ('bytes' in reply) return { ...reply, url: url.href };
      url = parseAddress(reply.location, url);
    }
    throw new FetchFailure(`The address redirects more than ${MOST_REDIRECTS} times.`);
  }

  return {
    async fetch(url, timeoutMs = DEFAULT_TIMEOUT_MS, isRevoked) {
      const deadline = performance.now() + timeoutMs;
      const signal = AbortSignal.timeout(Math.max(0, Math.ceil(timeoutMs)));
      const visited: string[] = [];
      let page: Downloaded;
      try {
        page = await follow(url, visited, signal, isRevoked);
      } catch (error) {
        const late = `The server did not finish answering within ${timeoutMs / 1_000} s.`;
        return { visited, error: signal.aborted ? late : explain(error) };
      }
      const outcome = await converter.run(page, Math.max(1, deadline - performance.now()));
      if ('stopped' in outcome) return { visited, error: STOPS[outcome.stopped] };
      if ('error' in outcome.result) return { visited, error: outcome.result.error };
      return { visited, url: page.url, text: outcome.result.text };
    },
    close: () => converter.close(),
  };
}

function explain(error: unknown): string {
  if (error instanceof FetchFailure) return error.message;
  const code = codeOf(error);
  if (code === 'ENOTFOUND') return 'There is no site with that name.';
  if (code === 'ECONNREFUSED') return 'The server refused the connection.';
  if (/TIME_?D?OUT/.test(code)) return 'The server stopped answering.';
  if (/CERT|TLS|SSL|SIGNATURE/.test(code)) return `The connection is not secure (${code}).`;
  return `The page could not be downloaded${code && ` (${code})`}.`;
}

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return 'code' in error && typeof error.code === 'string' ? error.code : codeOf(error.cause);
}
