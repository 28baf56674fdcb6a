import { expect, test } from 'vitest';
import { redactor, secretsInUrl } from '../../../../functions/core/redaction/redact.ts';
import { seeded } from '../../../support/random.ts';

const SECRET = 'not/a+real key?>>>~~~"é"-0123456789';
const redact = redactor([SECRET, 'short', '']);
const hex = Buffer.from(SECRET).toString('hex');

test.for([
  ['plain', SECRET],
  ['in a JSON string', JSON.stringify(SECRET).slice(1, -1)],
  ['hex', hex],
  ['upper-case hex', hex.toUpperCase()],
  ['wrapped hex', hex.replace(/.{60}/g, '$&\n')],
  ['spaced hex', hex.replace(/..(?!$)/g, '$& ')],
  ['URL-encoded', encodeURIComponent(SECRET)],
  ['URL-encoded in lower case', encodeURIComponent(SECRET).toLowerCase()],
  ['URL-encoded twice', encodeURIComponent(encodeURIComponent(SECRET))],
  ['as a form value', new URLSearchParams({ a: SECRET }).toString().slice(2)],
  ['with every byte escaped', hex.replace(/../g, '%$&')],
])('removes a secret that is %s', ([, form]) => {
  expect(redact(`<${form}> and ${form}`)).toBe('<[redacted]> and [redacted]');
});

test('removes base64 at each alignment, in each alphabet, wrapped or not', () => {
  for (const before of ['', 'a', 'ab']) {
    for (const alphabet of ['base64', 'base64url']) {
      const encoded = Buffer.from(`${before}${SECRET}z`).toString(alphabet);
      for (const gap of ['', '\n', '\r\n', '\\n'])
        expect(redact(encoded.replace(/.{16}/g, `$&${gap}`))).toMatch(
          /^.{0,3}\[redacted\][^]{0,7}$/,
        );
      expect(redact(encodeURIComponent(encoded))).toContain('[redacted]');
    }
  }
});

test('leaves short values and other text alone', () => {
  const text = `short ${SECRET.slice(0, -1)}`;
  expect(redact(text)).toBe(text);
  expect(redactor([])(text)).toBe(text);
});

test('leaves nothing of secrets that overlap', () => {
  expect(redactor(['aaaa1111bbbb', '1111bbbbcccc'])('aaaa1111bbbbcccc')).toBe('[redacted]');
});

test('JSON stays JSON, wherever a match falls', () => {
  const secrets = ['12345678', 'nabcdefgh', 'abcdefg\\', 'ab","cd"', SECRET];
  const pieces = [...secrets, '\nabcdefgh', 'abcdefg"', '\\', '"', 'ab', 'cd', 9_123_456_780, null];
  const random = seeded(1);
  const piece = () => pieces[random(pieces.length)];
  const redactAll = redactor(secrets);
  for (let round = 0; round < 500; round += 1) {
    const redacted = redactAll(
      JSON.stringify([piece(), piece(), { [piece()]: `${piece()}${piece()}` }]),
    );
    expect(() => JSON.parse(redacted)).not.toThrow();
    for (const secret of secrets) expect(redacted).not.toContain(secret);
  }
  expect(JSON.parse(redactAll('{"a":9123456780,"b":1}'))).toEqual({ a: '9[redacted]0', b: 1 });
});

test('takes a secret as long as a session token', () => {
  const random = seeded(2);
  const token = Buffer.from(Array.from({ length: 1_500 }, () => random(256))).toString('base64');
  expect(redactor([token])(`é☕ ${token} ${Buffer.from(token).toString('hex')}`)).toBe(
    'é☕ [redacted] [redacted]',
  );
});

test.for([
  ['https://rpc.example/?api-key=abcd-1234-efgh&v=2', ['abcd-1234-efgh']],
  ['https://someone1:p%40ssw0rd!@rpc.example/', ['someone1', 'p@ssw0rd!']],
  ['https://rpc.example/solana-mainnet/0123456789abcdef0123/', ['0123456789abcdef0123']],
  ['https://rpc.example/?abcdefgh12', ['abcdefgh12']],
  ['http://127.0.0.1:8899', []],
  ['not an address', []],
])('finds the keys in %s', ([url, expected]) => {
  expect(secretsInUrl(url)).toEqual(expected);
});
