import { getSignatureFromTransaction, type Address } from '@solana/kit';
import { PYTH_RECEIVER, PYTH_SOL_USD } from '../../../functions/core/chain/pyth.ts';
import { sum } from '../../../functions/core/money.ts';
import type { Clock } from '../clock.ts';
import { balancesOf, type Balances } from './balances.ts';
import { addLamports, EMPTY_ACCOUNT, openBank, type ChainAccount, type Work } from './bank.ts';
import { isLive, slotAt } from './blocks.ts';
import type { TransactionError } from './errors.ts';
import { decodeTransaction, execute } from './execute.ts';
import { openJournal } from './journal.ts';
import { priceFeedData } from './price-feed.ts';
import { pumpControls, type PumpControls } from './pump/controls.ts';
import { loadPumpGenesis } from './pump/genesis.ts';
import { makeMint, type Holder, type MintKind } from './tokens.ts';

export type { ChainAccount };

export interface Landed {
  signature: string;
  wireBase64: string;
  slot: number;
  /** In seconds. A node does not know it for every block. */
  blockTime?: number;
  fee: number;
  err: TransactionError | null;
  before: Balances;
  after: Balances;
}

export interface Simulation {
  err: TransactionError | null;
  logs: string[];
  /** What ran in litesvm. The stand-in's own work is not metered. */
  unitsConsumed: bigint;
  /** The transaction's accounts as it would leave them. One that would not exist is empty. */
  after: ReadonlyMap<Address, ChainAccount>;
}

interface Change {
  accounts: { address: Address; lamports: string; owner: Address; data: string }[];
  landed?: Landed;
}

export interface Chain {
  slot(): bigint;
  account(address: Address): ChainAccount | undefined;
  accountsOwnedBy(program: Address): [Address, ChainAccount][];
  rentExempt(bytes: number): bigint;
  setAccount(address: Address, account: ChainAccount): void;
  /** SOL from outside the platform. */
  deposit(address: Address, amount: bigint): void;
  /** A plain token with no market. */
  makeMint(mint: Address, kind: MintKind, holders: Holder[]): Promise<void>;
  simulate(wire: Buffer, options?: { sigVerify?: boolean }): Simulation;
  /** As a validator would, it silently drops what is expired, replayed or cannot pay its fee. */
  send(wire: Buffer): string;
  landed: ReadonlyMap<string, Landed>;
  /** The transactions that name an address, oldest first. */
  history(address: Address): readonly Landed[];
  pump: PumpControls;
}

/** litesvm, with the expiry, replay protection and persistence that it lacks. Everything is final at once. */
export function openChain(path: string, clock: Clock): Chain {
  const bank = openBank();
  const journal = openJournal<Change>(path);
  const landed = new Map<string, Landed>();
  const histories = new Map<Address, Landed[]>();
  const unindexed: Landed[] = [];
  let changes = 0;

  const count = (change: Change): void => {
    changes++;
    if (!change.landed) return;
    landed.set(change.landed.signature, change.landed);
    unindexed.push(change.landed);
  };
  const record = (work: Work, transaction?: Landed): void => {
    const accounts = [...work.before.keys()].map((address) => {
      const { lamports, owner, data } = bank.get(address) ?? EMPTY_ACCOUNT;
      return { address, lamports: String(lamports), owner, data: data.toString('base64') };
    });
    const change = { accounts, landed: transaction };
    journal.append(change);
    count(change);
  };
  const orUndo = <Result>(act: () => Result): Result => {
    try {
      return act();
    } catch (error) {
      bank.undo();
      throw error;
    }
  };
  /** One journal line, or nothing at all if `act` throws. */
  const change = <Result>(act: () => Result): Result => {
    const work = bank.begin();
    const result = orUndo(act);
    if (work.before.size > 0) record(work);
    return result;
  };

  loadPumpGenesis(bank);
  for (const past of journal.past.splice(0)) {
    for (const { address, owner, lamports, data } of past.accounts)
      bank.load(address, { owner, lamports: BigInt(lamports), data: Buffer.from(data, 'base64') });
    count(past);
  }

  const chain: Chain = {
    landed,
    history(address) {
      for (const transaction of unindexed.splice(0)) {
        const { message } = decodeTransaction(Buffer.from(transaction.wireBase64, 'base64'));
        for (const key of message.staticAccounts)
          (histories.get(key) ?? histories.set(key, []).get(key)!).push(transaction);
      }
      return histories.get(address) ?? [];
    },
    pump: pumpControls(bank, change),
    slot: () => slotAt(clock.now(), changes),
    account: (address) =>
      address === PYTH_SOL_USD
        ? { lamports: 1_823_520n, owner: PYTH_RECEIVER, data: priceFeedData(clock.now()) }
        : bank.get(address),
    accountsOwnedBy: (program) => bank.ownedBy(program),
    rentExempt: (bytes) => bank.rent(bytes),
    setAccount: (address, account) => change(() => bank.put(address, account)),
    deposit: (address, amount) => change(() => addLamports(bank, address, amount)),
    makeMint: async (mint, kind, holders) => change(() => makeMint(bank, mint, kind, holders)),
    simulate(wire, { sigVerify = false } = {}) {
      const decoded = decodeTransaction(wire);
      const work = bank.begin();
      try {
        const err = execute(bank, decoded, sigVerify);
        const after = new Map(
          decoded.message.staticAccounts.map((key) => [key, bank.get(key) ?? EMPTY_ACCOUNT]),
        );
        return { err, logs: work.logs, unitsConsumed: work.computeUnits, after };
      } finally {
        bank.undo();
      }
    },
    send(wire) {
      const decoded = decodeTransaction(wire);
      const signature = getSignatureFromTransaction(decoded.transaction);
      const { lifetimeToken, staticAccounts } = decoded.message;
      if (landed.has(signature) || !isLive(lifetimeToken, chain.slot())) return signature;

      const work = bank.begin();
      const err = orUndo(() => execute(bank, decoded, true));
      const before = balancesOf(staticAccounts, (address) =>
        work.before.has(address) ? work.before.get(address) : bank.get(address),
      );
      const after = balancesOf(staticAccounts, (address) => bank.get(address));
      const fee = Number(sum(before.lamports.map(BigInt)) - sum(after.lamports.map(BigInt)));
      const slot = Number(chain.slot()) + 1;
      const wireBase64 = wire.toString('base64');
      const blockTime = Math.floor(clock.now() / 1_000);
      if (fee > 0)
        record(work, { signature, wireBase64, slot, blockTime, fee, err, before, after });
      return signature;
    },
  };
  return chain;
}
