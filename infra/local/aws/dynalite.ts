import { createRequire } from 'node:module';
import { promisify } from 'node:util';

// dynalite's own store, validators and actions, which have no types. Its version is pinned for this.
const require = createRequire(import.meta.url);

type Callback<Value> = (error: unknown, value: Value) => void;
export type Item = Record<string, unknown>;

export interface DynaliteStore {
  db: {
    open(): Promise<void>;
    close(): Promise<void>;
    get(key: string): Promise<Item | undefined>;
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

const validations = require('dynalite/validations') as {
  checkTypes(input: object, types: object): object;
  checkValidations(input: object, types: object, custom: unknown, store: DynaliteStore): void;
};

export type Action =
  'createTable' | 'describeTable' | 'getItem' | 'putItem' | 'deleteItem' | 'query';

/** The request with its expressions parsed, or a thrown ValidationException. */
export function validate(store: DynaliteStore, action: Action, input: object): object {
  const { types, custom } = require(`dynalite/validations/${action}`) as {
    types: object;
    custom: unknown;
  };
  const request = validations.checkTypes(input, types);
  validations.checkValidations(request, types, custom, store);
  return request;
}

export function perform<Result>(
  store: DynaliteStore,
  action: Action,
  input: object,
): Promise<Result> {
  const run = require(`dynalite/actions/${action}`) as (
    store: DynaliteStore,
    request: object,
    done: Callback<Result>,
  ) => void;
  return promisify(run)(store, validate(store, action, input));
}
