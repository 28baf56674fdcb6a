import { isAddress } from '@solana/kit';
import { stringifyJsonWithBigInts } from '@solana/rpc-spec-types';
import { ok, type Answer, type Call } from '../call.ts';
import { BLOCKHASH_LIFE_SLOTS, blockhashOf } from './blocks.ts';
import type { Chain } from './chain.ts';

const MOST_TRANSACTION_BYTES = 1_232;
const SLOTS_AN_EPOCH = 432_000n;

export interface RpcRequest {
  id: unknown;
  params?: unknown[];
}

/** The part of Solana's JSON-RPC that the platform uses, in base64 encoding. */
function methodsOf(chain: Chain): Record<string, (subject: never) => unknown> {
  const inContext = (value: unknown): object => ({ context: { slot: chain.slot() }, value });
  const account = (address: string): { lamports: bigint } | null => {
    if (!isAddress(address)) throw new Error('Invalid param: not an address');
    const found = chain.account(address);
    if (!found) return null;
    const details = {
      data: [found.data.toString('base64'), 'base64'],
      executable: false,
      rentEpoch: 0,
      space: found.data.length,
    };
    return { ...found, ...details };
  };
  const wire = (base64: string): Buffer => {
    const bytes = Buffer.from(base64, 'base64');
    if (bytes.length > MOST_TRANSACTION_BYTES)
      throw new Error(`Transaction too large: ${bytes.length} bytes`);
    return bytes;
  };

  return {
    getAccountInfo: (address: string) => inContext(account(address)),
    getMultipleAccounts: (addresses: string[]) => inContext(addresses.map(account)),
    getBalance: (address: string) => inContext(account(address)?.lamports ?? 0),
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
    simulateTransaction: (base64: string) => inContext(chain.simulate(wire(base64))),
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
    getTransaction(signature: string) {
      const landed = chain.landed.get(signature);
      if (!landed) return null;
      return {
        slot: landed.slot,
        version: 0,
        transaction: [landed.wireBase64, 'base64'],
        meta: { err: landed.err, fee: landed.fee },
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
      const { minContextSlot = 0 } = (params.at(-1) ?? {}) as { minContextSlot?: number };
      if (chain.slot() < minContextSlot) {
        return reply({
          error: {
            code: -32016,
            message: 'Minimum context slot has not been reached',
            data: { contextSlot: chain.slot() },
          },
        });
      }
      return reply({ result: methods[operation]?.(params[0] as never) });
    } catch (error) {
      return reply({ error: { code: -32602, message: (error as Error).message } });
    }
  };
}
