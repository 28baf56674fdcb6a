import { SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import {
  getCompiledTransactionMessageDecoder,
  getSignatureFromTransaction,
  getTransactionDecoder,
  lamports,
  type Address,
} from '@solana/kit';
import { FailedTransactionMetadata, LiteSVM } from 'litesvm';
import { PYTH_RECEIVER, PYTH_SOL_USD } from '../../../functions/core/chain/pyth.ts';
import { sum } from '../../../functions/core/money.ts';
import type { Clock } from '../clock.ts';
import { isLive, slotAt } from './blocks.ts';
import { openJournal } from './journal.ts';
import { priceFeedData } from './price-feed.ts';

export interface ChainAccount {
  lamports: bigint;
  owner: Address;
  data: Buffer;
}

export interface Landed {
  signature: string;
  wireBase64: string;
  slot: number;
  fee: number;
  err: string | null;
}

interface Change {
  accounts: { address: Address; lamports: string; owner: Address; data: string }[];
  landed?: Landed;
}

export interface Chain {
  slot(): bigint;
  account(address: Address): ChainAccount | undefined;
  setAccount(address: Address, account: ChainAccount): void;
  /** SOL from outside the platform. */
  deposit(address: Address, amount: bigint): void;
  simulate(wire: Buffer): { err: string | null; logs: string[] };
  /** As a validator would, it silently drops what is expired, replayed or cannot pay its fee. */
  send(wire: Buffer): string;
  landed: ReadonlyMap<string, Landed>;
}

/** litesvm, with the expiry, replay protection and persistence that it lacks. Everything is final at once. */
export function openChain(path: string, clock: Clock): Chain {
  const svm = new LiteSVM().withBlockhashCheck(false).withTransactionHistory(0n);
  const journal = openJournal<Change>(path);
  const landed = new Map<string, Landed>();
  let changes = 0;

  const put = (address: Address, { lamports: amount, owner, data }: ChainAccount): void =>
    svm.setAccount({
      address,
      lamports: lamports(amount),
      programAddress: owner,
      data,
      space: BigInt(data.length),
      executable: false,
    });
  const count = (change: Change): void => {
    changes++;
    if (change.landed) landed.set(change.landed.signature, change.landed);
  };
  const record = (addresses: readonly Address[], transaction?: Landed): void => {
    const accounts = addresses.flatMap((address) => {
      const found = svm.getAccount(address);
      if (!found.exists)
        return [{ address, lamports: '0', owner: SYSTEM_PROGRAM_ADDRESS, data: '' }];
      const data = Buffer.from(found.data).toString('base64');
      return found.executable
        ? []
        : [{ address, lamports: String(found.lamports), owner: found.programAddress, data }];
    });
    const change = { accounts, landed: transaction };
    journal.append(change);
    count(change);
  };
  for (const change of journal.past.splice(0)) {
    for (const { address, owner, ...stored } of change.accounts) {
      put(address, {
        owner,
        lamports: BigInt(stored.lamports),
        data: Buffer.from(stored.data, 'base64'),
      });
    }
    count(change);
  }

  const chain: Chain = {
    landed,
    slot: () => slotAt(clock.now(), changes),
    account(address) {
      if (address === PYTH_SOL_USD)
        return { lamports: 1_823_520n, owner: PYTH_RECEIVER, data: priceFeedData(clock.now()) };
      const found = svm.getAccount(address);
      return found.exists
        ? { lamports: found.lamports, owner: found.programAddress, data: Buffer.from(found.data) }
        : undefined;
    },
    setAccount(address, account) {
      put(address, account);
      record([address]);
    },
    deposit(address, amount) {
      const before = chain.account(address) ?? {
        lamports: 0n,
        owner: SYSTEM_PROGRAM_ADDRESS,
        data: Buffer.alloc(0),
      };
      chain.setAccount(address, { ...before, lamports: before.lamports + amount });
    },
    simulate(wire) {
      const result = svm
        .withSigverify(false)
        .simulateTransaction(getTransactionDecoder().decode(wire));
      return { err: errorOf(result), logs: result.meta().logs() };
    },
    send(wire) {
      const transaction = getTransactionDecoder().decode(wire);
      const signature = getSignatureFromTransaction(transaction);
      const { lifetimeToken, staticAccounts } = getCompiledTransactionMessageDecoder().decode(
        transaction.messageBytes,
      );
      if (landed.has(signature) || !isLive(lifetimeToken, chain.slot())) return signature;

      const total = (): bigint =>
        sum(staticAccounts.map((address) => svm.getBalance(address) ?? 0n));
      const before = total();
      const err = errorOf(svm.withSigverify(true).sendTransaction(transaction));
      const fee = Number(before - total());
      const slot = Number(chain.slot()) + 1;
      if (fee > 0)
        record(staticAccounts, { signature, wireBase64: wire.toString('base64'), slot, fee, err });
      return signature;
    },
  };
  return chain;
}

function errorOf(result: object): string | null {
  return result instanceof FailedTransactionMetadata ? result.err().toString() : null;
}
