import type { Queue, Secret } from '../../functions/core/lambda/environment.ts';
import type { Table } from '../../functions/core/store/shelf.ts';

export const FUNCTIONS = ['wake', 'research', 'commit', 'settle'] as const;
export type FunctionName = (typeof FUNCTIONS)[number];

/** `true` is the whole table. A list has the starts of the partition keys allowed. */
type Scope = true | string[];

export interface Permissions {
  reads: Partial<Record<Table, Scope>>;
  writes: Partial<Record<Table, Scope>>;
  secrets: Secret[];
  sendsTo: Queue[];
}

/** Who may do what. What is not here is refused. */
export const PERMISSIONS: Record<FunctionName, Permissions> = {
  wake: {
    reads: { registry: true, purse: true, treasury: true, public: ['wake#'] },
    writes: { purse: true, treasury: ['books#', 'entry#'], public: ['wake#'] },
    secrets: ['chain'],
    sendsTo: ['commit', 'research', 'settle'],
  },
  research: {
    reads: { registry: true, purse: true, trusted: ['note#'], untrusted: true, public: true },
    writes: { purse: true, untrusted: true, public: ['research#'] },
    secrets: ['openrouter'],
    sendsTo: [],
  },
  commit: {
    reads: { registry: true, purse: true, treasury: ['books#'], trusted: true },
    writes: { purse: true, treasury: ['books#'], trusted: true, public: ['commit#'] },
    secrets: ['openrouter'],
    sendsTo: ['settle'],
  },
  settle: {
    reads: { registry: true, purse: true, treasury: true, trusted: true, public: ['settle#'] },
    writes: { purse: true, treasury: true, trusted: true, public: ['settle#'] },
    secrets: ['chain', 'seed'],
    sendsTo: [],
  },
};
