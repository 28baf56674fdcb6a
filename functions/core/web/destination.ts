import type { LookupAddress } from 'node:dns';
import { isIP } from 'node:net';
import { isPublicAddress } from './addresses.ts';
import { FetchFailure } from './fetch-failure.ts';

const MOST_URL_LENGTH = 4_000;

export type Resolve = (hostname: string) => Promise<LookupAddress[]>;

/** The URL parser turns every spelling of an IP address (decimal, octal, hex, short) into one. */
export function parseAddress(address: string, base?: URL): URL {
  if (address.length > MOST_URL_LENGTH)
    throw new FetchFailure(`The address is over ${MOST_URL_LENGTH} characters.`);
  const url = URL.parse(address, base?.href);
  if (!url) throw new FetchFailure('That is not a full address. Start it with https://.');
  if (url.protocol !== 'http:' && url.protocol !== 'https:')
    throw new FetchFailure('Only http:// and https:// addresses can be fetched.');
  if (url.username || url.password)
    throw new FetchFailure('An address with a user name or a password cannot be fetched.');
  url.hash = '';
  return url;
}

/** The IP addresses that may be dialled for a URL. One private address spoils them all. */
export async function checkedAddresses(
  url: URL,
  allowedHosts: readonly string[],
  resolve: Resolve,
): Promise<LookupAddress[]> {
  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  const family = isIP(hostname);
  const addresses = family ? [{ address: hostname, family }] : await resolve(hostname);
  if (addresses.length === 0) throw new FetchFailure(`${hostname} has no address.`);
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  if (allowedHosts.includes(`${url.hostname}:${port}`)) return addresses;
  if (addresses.every(({ address }) => isPublicAddress(address))) return addresses;
  throw new FetchFailure(
    `Refused: ${url.hostname} is a private or local address. Only public sites can be fetched.`,
  );
}
