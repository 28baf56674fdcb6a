import { WORKERS } from '../../functions/core/errands/modes.ts';
import type { Queue, Secret } from '../../functions/core/lambda/environment.ts';
import type { Table } from '../../functions/core/store/shelf.ts';

export const FUNCTIONS = ['wake', 'research', 'commit', 'settle', ...WORKERS, 'site'] as const;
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
    sendsTo: ['commit', 'research', 'settle', ...WORKERS],
  },
  research: {
    reads: { registry: true, purse: true, trusted: ['note#'], untrusted: true, public: true },
    writes: { purse: true, untrusted: true, public: ['research#'] },
    secrets: ['openrouter'],
    sendsTo: [...WORKERS],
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
  site: { reads: { registry: true, public: true }, writes: {}, secrets: [], sendsTo: [] },
  read: {
    reads: {
      registry: true,
      purse: true,
      quota: true,
      untrusted: ['read#', 'memory#', 'file#', 'revoked#'],
      public: true,
    },
    writes: {
      purse: true,
      quota: true,
      untrusted: ['read#', 'memory#report#', 'memory#word#', 'inbox#errand#'],
      public: ['errand#'],
    },
    secrets: ['openrouter'],
    sendsTo: [],
  },
  browse: {
    reads: {
      registry: true,
      purse: true,
      quota: true,
      untrusted: ['browse#', 'belief#', 'revoked#'],
    },
    writes: {
      purse: true,
      quota: true,
      untrusted: ['browse#', 'memory#report#', 'memory#word#', 'inbox#errand#', 'belief#'],
      public: ['errand#'],
    },
    secrets: ['openrouter', 'search'],
    sendsTo: [],
  },
  write: {
    reads: {
      registry: true,
      purse: true,
      quota: true,
      untrusted: ['write#', 'memory#', 'file#', 'revoked#'],
      public: true,
    },
    writes: {
      purse: true,
      quota: true,
      untrusted: ['write#', 'memory#report#', 'memory#word#', 'inbox#errand#', 'file#'],
      public: ['errand#'],
    },
    secrets: ['openrouter', 'search'],
    sendsTo: [],
  },
};
