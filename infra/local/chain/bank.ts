import { SYSTEM_PROGRAM_ADDRESS } from '@solana-program/system';
import { lamports, type Address, type EncodedAccount, type Transaction } from '@solana/kit';
import { FailedTransactionMetadata, LiteSVM } from 'litesvm';
import { transactionErrorOf, type TransactionError } from './errors.ts';

export interface ChainAccount {
  lamports: bigint;
  owner: Address;
  data: Buffer;
  executable?: boolean;
}

const MOST_ACCOUNTS_KNOWN = 200_000;

export const EMPTY_ACCOUNT: ChainAccount = {
  lamports: 0n,
  owner: SYSTEM_PROGRAM_ADDRESS,
  data: Buffer.alloc(0),
};

/** All that has happened since `begin`. */
export interface Work {
  /** Each account that may have changed, as it was. */
  before: Map<Address, ChainAccount | undefined>;
  logs: string[];
  computeUnits: bigint;
}

export interface Bank {
  get(address: Address): ChainAccount | undefined;
  put(address: Address, account: ChainAccount | undefined): void;
  /** Sets an account outside any work, so that it is neither undone nor journalled. */
  load(address: Address, account: ChainAccount | undefined): void;
  ownedBy(program: Address): [Address, ChainAccount][];
  rent(bytes: number): bigint;
  run(transaction: Transaction, accounts: readonly Address[], verify: boolean): Outcome;
  isSigned(transaction: Transaction): boolean;
  begin(): Work;
  /** Back to where `begin` was called. */
  undo(): void;
  log(line: string): void;
}

type Outcome = TransactionError | null;

const accountOf = (found: EncodedAccount): ChainAccount => ({
  lamports: found.lamports,
  owner: found.programAddress,
  data: Buffer.from(found.data),
  ...(found.executable && { executable: true }),
});

/** litesvm's accounts, with a record of what changed so that it can be journalled or undone. */
export function openBank(): Bank {
  const svm = new LiteSVM().withBlockhashCheck(false).withTransactionHistory(0n);
  /** Programs never change, and are too large to copy out for each transaction. */
  const programs = new Map<Address, ChainAccount>();
  /** What litesvm said of each account, until it may have changed: asking costs two base58 conversions. */
  const known = new Map<Address, ChainAccount | undefined>();
  const newWork = (): Work => ({ before: new Map(), logs: [], computeUnits: 0n });
  let work = newWork();

  const remember = (address: Address): void => {
    if (work.before.has(address)) return;
    const account = bank.get(address);
    if (!account?.executable) work.before.set(address, account);
  };
  const bank: Bank = {
    get(address) {
      if (programs.has(address)) return programs.get(address);
      if (!known.has(address)) {
        if (known.size >= MOST_ACCOUNTS_KNOWN) known.clear();
        const found = svm.getAccount(address);
        known.set(address, found.exists ? accountOf(found) : undefined);
      }
      const account = known.get(address);
      if (!account?.executable) return account && { ...account, data: Buffer.from(account.data) };
      programs.set(address, account);
      return account;
    },
    put(address, account) {
      remember(address);
      bank.load(address, account);
    },
    load(address, account = EMPTY_ACCOUNT) {
      if (account.executable) return void programs.set(address, account);
      known.delete(address);
      svm.setAccount({
        address,
        lamports: lamports(account.lamports),
        programAddress: account.owner,
        data: account.data,
        space: BigInt(account.data.length),
        executable: false,
      });
    },
    ownedBy: (program) =>
      svm.getProgramAccounts(program).map((found) => [found.address, accountOf(found)]),
    rent: (bytes) => svm.minimumBalanceForRentExemption(BigInt(bytes)),
    run(transaction, accounts, verify) {
      accounts.forEach(remember);
      const result = svm.withSigverify(verify).sendTransaction(transaction);
      for (const address of accounts) known.delete(address);
      const failed = result instanceof FailedTransactionMetadata;
      const meta = failed ? result.meta() : result;
      work.logs.push(...meta.logs());
      work.computeUnits += meta.computeUnitsConsumed();
      return failed ? transactionErrorOf(result) : null;
    },
    isSigned(transaction) {
      const result = svm.withSigverify(true).simulateTransaction(transaction);
      const failed = result instanceof FailedTransactionMetadata;
      return !failed || transactionErrorOf(result) !== 'SignatureFailure';
    },
    begin: () => (work = newWork()),
    undo: () => work.before.forEach((account, address) => bank.load(address, account)),
    log: (line) => void work.logs.push(line),
  };
  return bank;
}

/** SOL from outside the platform, or out of an account that the caller's program owns. */
export function addLamports(bank: Bank, address: Address, amount: bigint): void {
  const account = bank.get(address) ?? EMPTY_ACCOUNT;
  bank.put(address, { ...account, lamports: account.lamports + amount });
}
