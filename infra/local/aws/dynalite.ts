import { createRequire } from 'node:module';

// dynalite's own store, validators and actions, which have no types. Its version is pinned for this.
const require = createRequire(import.meta.url);

type Callback<Value> = (error: unknown, value: Value) => void;
export type Item = Record<string, unknown>;

export interface DynaliteStore {
  db: {
    open(): Promise<void>;
    close(): Promise<void>;
    getSync(key: string): Item | undefined;
    batch(puts: { type: 'put'; key: string; value: Item }[]): Promise<void>;
  };
  getTable: (name: string, done: Callback<object>) => void;
}

export const dynalite = require('dynalite/db') as {
  create(options: object): DynaliteStore;
  createKey(item: Item, table: object): string;
  validateItem(item: Item, table: object): Error | undefined;
  validateKey(key: Item, table: object): Error | undefined;
  checkConditional(request: object, existing: Item | undefined): Error | undefined;
  validationError(message: string): Error;
};

/** Opening fails with LEVEL_LOCKED as its cause while another process has the folder. */
export async function openDynalite(path: string): Promise<DynaliteStore> {
  const store = dynalite.create({ path, createTableMs: 0 });
  await store.db.open();
  // A read takes far less time than dynalite's trip to the thread pool and back.
  Object.assign(store.db, {
    get: (key: string, done: Callback<unknown>) => done(null, store.db.getSync(key)),
  });
  // No table changes once it is active, and every request asks for one.
  const { getTable } = store;
  const tables = new Map<string, object>();
  store.getTable = (name, done) =>
    tables.has(name)
      ? done(null, tables.get(name)!)
      : getTable(name, (error, table) => {
          if (!error) tables.set(name, table);
          done(error, table);
        });
  return store;
}

const validations = require('dynalite/validations') as {
  checkTypes(input: object, types: object): object;
  checkValidations(input: object, types: object, custom: unknown, store: DynaliteStore): void;
};

export type Action =
  | 'createTable'
  | 'getItem'
  | 'batchGetItem'
  | 'putItem'
  | 'deleteItem'
  | 'query'
  | 'scan'
  | 'batchWriteItem';

const loaded = new Map<string, unknown>();

/** `require` resolves its path afresh at every call. */
function part<Part>(path: `${'validations' | 'actions'}/${Action}`): Part {
  if (!loaded.has(path)) loaded.set(path, require(`dynalite/${path}`));
  return loaded.get(path) as Part;
}

/** The request with its expressions parsed, or a thrown ValidationException. */
export function validate(store: DynaliteStore, action: Action, input: object): object {
  const { types, custom } = part<{ types: object; custom: unknown }>(`validations/${action}`);
  const request = validations.checkTypes(input, types);
  validations.checkValidations(request, types, custom, store);
  return request;
}

export function perform<Result>(
  store: DynaliteStore,
  action: Action,
  input: object,
): Promise<Result> {
  const run = part<(store: DynaliteStore, request: object, done: Callback<Result>) => void>(
    `actions/${action}`,
  );
  return promised((done) => run(store, validate(store, action, input), done));
}

export const promised = <Value>(start: (done: Callback<Value>) => void): Promise<Value> =>
  new Promise((resolve, reject) =>
    start((error, value) => (error ? reject(error) : resolve(value))),
  );
