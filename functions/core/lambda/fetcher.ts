import type { Fetcher } from '../web/fetch-page.ts';
import { ALLOWED_HOSTS_VARIABLE } from './environment.ts';

/** Opened at the first fetch, since most ticks make none. Disposing ends its child process. */
export function lazyFetcher(): (() => Promise<Fetcher>) & AsyncDisposable {
  let opened: Promise<Fetcher> | undefined;
  const open = async (): Promise<Fetcher> => {
    const { openFetcher } = await import('../web/fetch-page.ts');
    return openFetcher({
      childFolder: import.meta.dirname,
      allowedHosts: process.env[ALLOWED_HOSTS_VARIABLE]?.split(','),
    });
  };
  return Object.assign(() => (opened ??= open()), {
    [Symbol.asyncDispose]: async () => (await opened)?.close(),
  });
}
