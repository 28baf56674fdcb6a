import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
/** Azure's host agent answers on an address that is otherwise public. */
const METADATA_ADDRESSES = new Set(['168.63.129.16']);

/** Whether an IP address is on the open internet. Mapped and tunnelled addresses are not. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  if (parsed.range() !== 'unicast') return false;
  return parsed instanceof ipaddr.IPv6
    ? parsed.match(GLOBAL_IPV6)
    : !METADATA_ADDRESSES.has(parsed.toString());
}
