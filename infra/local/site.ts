import type { IncomingHttpHeaders } from 'node:http';
import { isAddress } from '@solana/kit';
import type { APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { readWire } from '../../functions/core/chain/history.ts';
import type { LocalLambda } from './aws/lambda.ts';
import type { Answer, Call } from './call.ts';
import type { Chain } from './chain/chain.ts';
import type { Template } from './template.ts';

export const localBanner = (standIn: boolean): string =>
  `A local platform, with play money.${standIn ? ' Thinking here is a stand-in that answers by rules, not a model.' : ''}`;

/** The stack's HTTP API, with no cache before it, and a bare explorer for the links to this chain. */
export function serveSite(
  template: Template,
  lambda: LocalLambda,
  chain: Chain,
): (call: Call<{ url: string; headers: IncomingHttpHeaders }>) => Promise<Answer> {
  const [integration] = template.resources<{ IntegrationUri: string }>(
    'AWS::ApiGatewayV2::Integration',
  );
  return async ({ operation: method, input: { url, headers } }) => {
    const [, rawPath = '', rawQueryString = ''] = /^([^?]*)\??(.*)$/.exec(url) ?? [];
    if (rawPath.startsWith('/explorer/')) return explore(chain, rawPath.split('/').at(-1) ?? '');
    const reply = await lambda.invoke<APIGatewayProxyStructuredResultV2>(
      integration?.properties.IntegrationUri ?? '',
      {
        version: '2.0',
        rawPath,
        rawQueryString,
        headers,
        requestContext: { domainName: 'localhost', http: { method } },
      },
    );
    return {
      status: reply.statusCode ?? 200,
      headers: reply.headers as Record<string, string>,
      body: Buffer.from(reply.body ?? '', reply.isBase64Encoded ? 'base64' : 'utf8').toString(),
    };
  };
}

function explore(chain: Chain, id: string): Answer {
  const account = isAddress(id) ? chain.account(id) : undefined;
  const landed = chain.landed.get(id);
  const found = landed
    ? { ...landed, ...readWire(landed.wireBase64), wireBase64: undefined }
    : account && { address: id, lamports: String(account.lamports), owner: account.owner };
  return {
    status: found ? 200 : 404,
    body: JSON.stringify(found ?? { error: 'The local chain has no such thing.' }, null, 2),
  };
}
