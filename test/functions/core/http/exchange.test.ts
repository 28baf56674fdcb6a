import { DynamoDBClient, GetItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { connectRpc } from '../../../../functions/core/chain/connect.ts';
import { exchange } from '../../../../functions/core/http/exchange.ts';
import { AWS_OPTIONS } from '../../../../functions/core/lambda/aws-options.ts';
import { startServer } from '../../../support/http-server.ts';

const get = (url, more = {}) =>
  exchange({ url, method: 'GET', headers: {}, mostBytes: 100, ...more });
const stalling = (_, response) => void response.writeHead(200).write('{');

test('a body of the most bytes is read, and one of a byte more is not', async () => {
  await using server = await startServer(({ url }) => ({ body: 'x'.repeat(url.slice(1)) }));
  expect(await (await get(`${server.url}/100`)).bytes()).toHaveLength(100);
  await expect((await get(`${server.url}/101`)).bytes()).rejects.toThrow('limit of 100 bytes');
});

test('a redirect is not followed', async () => {
  let requests = 0;
  await using server = await startServer(
    () => ++requests && { status: 307, headers: { location: '/elsewhere' }, body: '' },
  );
  expect([(await get(server.url)).status, requests]).toEqual([307, 1]);
});

test.for([
  ['headers', () => undefined],
  ['a body', stalling],
])('the time limit ends a wait for %s', async ([, answer]) => {
  await using server = await startServer(answer);
  await expect(get(server.url, { timeoutMs: 200 }).then((reply) => reply.bytes())).rejects.toThrow(
    /within 200 ms|aborted/,
  );
});

test('the AWS SDK tries again when a body is cut off', async () => {
  let requests = 0;
  await using server = await startServer((_, response) => {
    if (++requests > 1) return { body: { Item: { pk: { S: 'a' } } } };
    response.writeHead(200).write('{', () => response.destroy());
  });
  const client = new DynamoDBClient({
    ...AWS_OPTIONS,
    endpoint: server.url,
    region: 'us-east-1',
    credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
  });
  const { Item } = await client.send(new GetItemCommand({ TableName: 'table', Key: {} }));
  expect([Item, requests]).toEqual([{ pk: { S: 'a' } }, 2]);
});

test("an RPC node's refusal is an error that gives its status", async () => {
  await using server = await startServer(() => ({ status: 429, body: 'Slow down.' }));
  await expect(connectRpc(server.url).getSlot().send()).rejects.toThrow('429');
});
