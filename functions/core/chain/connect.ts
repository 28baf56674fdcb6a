import {
  createSolanaRpcFromTransport,
  isJsonRpcPayload,
  SOLANA_ERROR__RPC__TRANSPORT_HTTP_ERROR,
  SolanaError,
  type RpcTransport,
} from '@solana/kit';
import { parseJsonWithBigInts, stringifyJsonWithBigInts } from '@solana/rpc-spec-types';
import { exchange } from '../http/exchange.ts';
import { assertModestJson } from '../http/modest-json.ts';
import type { SolanaRpc } from './rpc.ts';

const USUAL_REPLY = { mostBytes: 4_000_000, mostValues: 100_000 };
/** About 220,000 token accounts. */
const LIST_OF_ACCOUNTS = { mostBytes: 64_000_000, mostValues: 3_000_000 };

/** Kit's client, with a limit on each reply. */
export function connectRpc(url: string): SolanaRpc {
  const transport: RpcTransport = async <Reply>({
    payload,
    signal,
  }: Parameters<RpcTransport>[0]) => {
    const isList = isJsonRpcPayload(payload) && payload.method === 'getProgramAccounts';
    const { mostBytes, mostValues } = isList ? LIST_OF_ACCOUNTS : USUAL_REPLY;
    const reply = await exchange({
      url,
      method: 'POST',
      headers: {
        accept: 'application/json',
        'content-type': 'application/json',
        'user-agent': 'tokenminds',
      },
      body: stringifyJsonWithBigInts(payload),
      signal,
      mostBytes,
    });
    if (reply.status >= 300) {
      const headers = new Headers(reply.headers as Record<string, string>);
      throw new SolanaError(SOLANA_ERROR__RPC__TRANSPORT_HTTP_ERROR, {
        headers,
        message: 'The RPC node refused the request',
        statusCode: reply.status,
      });
    }
    const text = (await reply.bytes()).toString();
    assertModestJson(text, mostValues);
    // Kit's parser takes fifty times the text's size in memory, and no number of a list is needed exactly.
    return (isList ? JSON.parse(text) : parseJsonWithBigInts(text)) as Reply;
  };
  return createSolanaRpcFromTransport(transport);
}
