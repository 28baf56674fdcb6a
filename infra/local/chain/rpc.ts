import type { Address } from '@solana/kit';
import { stringifyJsonWithBigInts } from '@solana/rpc-spec-types';
import { readWire } from '../../../functions/core/chain/history.ts';
import { ok, type Answer, type Call } from '../call.ts';
import { BLOCKHASH_LIFE_SLOTS, blockhashOf } from './blocks.ts';
import type { Chain } from './chain.ts';
import {
  accountJson,
  checkedAddress,
  matcherOf,
  type AccountFilter,
  type DataSlice,
} from './rpc-accounts.ts';

const MOST_TRANSACTION_BYTES = 1_232;
const MOST_ACCOUNTS_A_READ = 100;
const MOST_SIGNATURES_A_READ = 1_000;
const SLOTS_AN_EPOCH = 432_000n;

export interface RpcRequest {
  id: unknown;
  params?: unknown[];
}

interface Config {
  minContextSlot?: number;
  dataSlice?: DataSlice;
  filters?: AccountFilter[];
  withContext?: boolean;
  sigVerify?: boolean;
  accounts?: { addresses: string[] };
  limit?: number;
  before?: string;
  until?: string;
}

function memoLine(wireBase64: string): string | null {
  const { memos } = readWire(wireBase64);
  return memos.map((memo) => `[${Buffer.byteLength(memo)}] ${memo}`).join('; ') || null;
}

/** The part of Solana's JSON-RPC that the platform uses, in base64 encoding. */
function methodsOf(chain: Chain): Record<string, (subject: never, config: Config) => unknown> {
  const inContext = (value: unknown): object => ({ context: { slot: chain.slot() }, value });
  const account = (address: string, slice?: DataSlice): object | null =>
    accountJson(chain.account(address as Address), slice);
  const wire = (base64: string): Buffer => {
    const bytes = Buffer.from(base64, 'base64');
    if (bytes.length > MOST_TRANSACTION_BYTES)
      throw new Error(`Transaction too large: ${bytes.length} bytes`);
    return bytes;
  };

  return {
    getAccountInfo: (address: string, { dataSlice }) => inContext(account(address, dataSlice)),
    getMultipleAccounts(addresses: string[], { dataSlice }) {
      if (addresses.length > MOST_ACCOUNTS_A_READ)
        throw new Error(`Too many inputs provided; max ${MOST_ACCOUNTS_A_READ}`);
      return inContext(addresses.map((address) => account(address, dataSlice)));
    },
    getProgramAccounts(program: string, { filters = [], dataSlice, withContext }) {
      // As real nodes do, which would otherwise scan every token account there is.
      const isIndexed = /"dataSize":165|"offset":165/.test(JSON.stringify(filters));
      if (program.startsWith('Token') && !isIndexed)
        throw new Error(`${program} excluded from account secondary indexes`);
      const matches = matcherOf(filters);
      const found = chain
        .accountsOwnedBy(checkedAddress(program))
        .filter(([, { data }]) => matches(data))
        .map(([pubkey, owned]) => ({ pubkey, account: accountJson(owned, dataSlice) }));
      return withContext ? inContext(found) : found;
    },
    getBalance: (address: string) =>
      inContext(chain.account(checkedAddress(address))?.lamports ?? 0),
    getMinimumBalanceForRentExemption: (bytes: number) => chain.rentExempt(bytes),
    getFirstAvailableBlock: () => 0,
    getEpochInfo() {
      const slot = chain.slot();
      return {
        absoluteSlot: slot,
        blockHeight: slot,
        epoch: slot / SLOTS_AN_EPOCH,
        slotIndex: slot % SLOTS_AN_EPOCH,
        slotsInEpoch: SLOTS_AN_EPOCH,
      };
    },
    getLatestBlockhash() {
      const slot = chain.slot();
      return inContext({
        blockhash: blockhashOf(slot),
        lastValidBlockHeight: slot + BLOCKHASH_LIFE_SLOTS,
      });
    },
    simulateTransaction(base64: string, { sigVerify, accounts }) {
      const { after, ...outcome } = chain.simulate(wire(base64), { sigVerify });
      if (accounts && accounts.addresses.length > after.size)
        throw new Error(`Too many accounts provided; max ${after.size}`);
      const states = accounts?.addresses
        .map(checkedAddress)
        .map((address) =>
          outcome.err ? null : accountJson(after.get(address) ?? chain.account(address)),
        );
      return inContext({ ...outcome, accounts: states ?? null, returnData: null });
    },
    sendTransaction: (base64: string) => chain.send(wire(base64)),
    getSignatureStatuses: (signatures: string[]) =>
      inContext(
        signatures.map((signature) => {
          const landed = chain.landed.get(signature);
          return landed
            ? {
                slot: landed.slot,
                err: landed.err,
                confirmations: null,
                confirmationStatus: 'finalized',
              }
            : null;
        }),
      ),
    getSignaturesForAddress(address: string, { limit = MOST_SIGNATURES_A_READ, before, until }) {
      if (limit < 1 || limit > MOST_SIGNATURES_A_READ)
        throw new Error(`Invalid limit; max ${MOST_SIGNATURES_A_READ}`);
      const history = chain.history(checkedAddress(address));
      const placeOf = (signature?: string): number =>
        history.findLastIndex((landed) => landed.signature === signature);
      const end = before ? Math.max(0, placeOf(before)) : history.length;
      return history
        .slice(Math.max(until ? placeOf(until) + 1 : 0, end - limit), end)
        .toReversed()
        .map(({ signature, slot, err, blockTime = null, wireBase64 }) => ({
          signature,
          slot,
          err,
          blockTime,
          memo: memoLine(wireBase64),
          confirmationStatus: 'finalized',
        }));
    },
    getTransaction(signature: string) {
      const landed = chain.landed.get(signature);
      if (!landed) return null;
      return {
        slot: landed.slot,
        blockTime: landed.blockTime ?? null,
        version: 0,
        transaction: [landed.wireBase64, 'base64'],
        meta: {
          err: landed.err,
          fee: landed.fee,
          preBalances: landed.before.lamports.map(BigInt),
          postBalances: landed.after.lamports.map(BigInt),
          preTokenBalances: landed.before.tokens,
          postTokenBalances: landed.after.tokens,
          loadedAddresses: { readonly: [], writable: [] },
        },
      };
    },
  };
}

export function serveRpc(chain: Chain): (call: Call<RpcRequest>) => Promise<Answer> {
  const methods = methodsOf(chain);
  return async ({ operation, input: { id, params = [] } }) => {
    const reply = (outcome: object): Answer =>
      ok(stringifyJsonWithBigInts({ jsonrpc: '2.0', id, ...outcome }));
    if (!Object.hasOwn(methods, operation))
      return reply({ error: { code: -32601, message: 'Method not found' } });
    try {
      const config = (params.at(-1) ?? {}) as Config;
      if (chain.slot() < (config.minContextSlot ?? 0)) {
        return reply({
          error: {
            code: -32016,
            message: 'Minimum context slot has not been reached',
            data: { contextSlot: chain.slot() },
          },
        });
      }
      return reply({ result: methods[operation]?.(params[0] as never, config) });
    } catch (error) {
      return reply({ error: { code: -32602, message: (error as Error).message } });
    }
  };
}
