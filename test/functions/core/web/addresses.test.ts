import { expect, test } from 'vitest';
import { isPublicAddress } from '../../../../functions/core/web/addresses.ts';
import { checkedAddresses, parseAddress } from '../../../../functions/core/web/destination.ts';

// Nothing here opens a connection: these functions only classify.
const words = (text) => text.trim().split(/\s+/);
const resolvingTo =
  (...addresses) =>
  async () =>
    addresses.map((address) => ({ address, family: 4 }));
const check = async (url, resolve = resolvingTo(), allowed = []) =>
  checkedAddresses(parseAddress(url), allowed, resolve);

test.for(
  words(`0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.0.0.1 127.255.255.254 168.63.129.16
  169.254.169.254 169.254.170.2 172.16.0.1 172.31.255.255 192.0.0.192 192.0.2.1 192.168.1.1
  198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:8.8.8.8
  64:ff9b::a00:1 2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fd00:ec2::254 fe80::1%eth0 fec0::1 ff02::1
  nonsense`),
)('%s is not public', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.for(words('1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1111'))('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test.for(
  words(`2130706433 0x7f000001 0177.0.0.1 127.1 0 127.0.0.1. ①②⑦.0.0.1 %31%32%37.0.0.1 0xa9.254.43518
  [::1] [0:0:0:0:0:ffff:7f00:1] [::ffff:169.254.169.254]`),
)('the spelling %s is refused', async (host) => {
  await expect(check(`http://${String(host)}/`)).rejects.toThrow('private or local');
});

test('a name is refused if any of its addresses is private', async () => {
  await expect(check('https://a.test', resolvingTo('1.1.1.1', '10.0.0.1'))).rejects.toThrow(
    'private',
  );
  await expect(check('https://a.test')).rejects.toThrow('no address');
  expect(await check('https://a.test', resolvingTo('1.1.1.1'))).toHaveLength(1);
});

test('an allowed host is one host and one port', async () => {
  const resolve = resolvingTo('10.0.0.1');
  expect(await check('https://a.test', resolve, ['a.test:443'])).toHaveLength(1);
  for (const url of ['http://a.test', 'https://b.a.test', 'https://10.0.0.1'])
    await expect(check(url, resolve, ['a.test:443'])).rejects.toThrow('private');
});

test.for([
  ['file:///a', 'Only http'],
  ['ftp://a.test', 'Only http'],
  ['data:,a', 'Only http'],
  ['a.test/page', 'not a full address'],
  ['https://me:word@a.test', 'user name'],
  [`https://a.test/${'a'.repeat(4_000)}`, 'over 4000'],
])('address %# is refused', ([url, reason]) => {
  expect(() => parseAddress(url)).toThrow(reason);
});
