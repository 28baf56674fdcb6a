import { createHash } from 'node:crypto';
import { awsError, ok, type Answer } from '../call.ts';
import { dynalite, promised, validate, type DynaliteStore, type Item } from './dynalite.ts';

const MOST_ACTIONS = 100;
const MOST_BYTES = 4 * 1024 * 1024;
const TOKEN_LIFE_MS = 10 * 60_000;

export interface TransactInput {
  ClientRequestToken?: string;
  TransactItems: {
    Put?: { TableName: string; Item: Item };
    ConditionCheck?: { TableName: string; Key: Item };
  }[];
}

/**
 * TransactWriteItems for dynalite, with the two actions that the platform uses. Every condition is
 * checked first, and then all puts go to LevelDB as one batch, which a kill cannot split.
 * The caller lets one write run at a time.
 */
export function transactionsOn(store: DynaliteStore): (input: TransactInput) => Promise<Answer> {
  const tokens = new Map<string, { digest: string; until: number }>();

  return async ({ TransactItems: actions, ClientRequestToken: token }) => {
    const text = JSON.stringify(actions);
    if (
      actions.length < 1 ||
      actions.length > MOST_ACTIONS ||
      Buffer.byteLength(text) > MOST_BYTES
    ) {
      throw dynalite.validationError(
        `A transaction has 1 to ${MOST_ACTIONS} actions and at most 4 MB.`,
      );
    }
    for (const [old, { until }] of tokens) {
      if (until > Date.now()) break;
      tokens.delete(old);
    }
    const digest = createHash('sha256').update(text).digest('hex');
    const earlier = token && tokens.get(token);
    if (earlier)
      return earlier.digest === digest
        ? ok()
        : awsError(
            'IdempotentParameterMismatchException',
            'The token was used for another request.',
          );

    const checked = await Promise.all(actions.map((action) => check(store, action)));
    if (new Set(checked.map(({ key }) => key)).size < checked.length) {
      throw dynalite.validationError(
        'Transaction request cannot include multiple operations on one item',
      );
    }
    if (checked.some(({ failed }) => failed)) {
      const codes = checked.map(({ failed }) => (failed ? 'ConditionalCheckFailed' : 'None'));
      const CancellationReasons = codes.map((Code) => ({ Code }));
      return awsError(
        'TransactionCanceledException',
        `Transaction cancelled [${codes.join(', ')}]`,
        400,
        { CancellationReasons },
      );
    }
    await store.db.batch(
      checked.flatMap(({ key, value }) => (value ? [{ type: 'put', key, value }] : [])),
    );
    if (token) tokens.set(token, { digest, until: Date.now() + TOKEN_LIFE_MS });
    return ok();
  };
}

async function check(
  store: DynaliteStore,
  { Put, ConditionCheck }: TransactInput['TransactItems'][number],
): Promise<{ key: string; value?: Item; failed: boolean }> {
  const action = Put ?? ConditionCheck;
  if (!action)
    throw dynalite.validationError('Local transactions have only Put and ConditionCheck.');
  // A ConditionCheck has the fields of a DeleteItem.
  const request = validate(store, Put ? 'putItem' : 'deleteItem', action);
  const table = await promised<object>((done) => store.getTable(action.TableName, done));
  const item = 'Item' in action ? action.Item : action.Key;
  const invalid = Put ? dynalite.validateItem(item, table) : dynalite.validateKey(item, table);
  if (invalid) throw invalid;
  const key = `item-${action.TableName}~${dynalite.createKey(item, table)}`;
  return {
    key,
    value: Put?.Item,
    failed: Boolean(dynalite.checkConditional(request, store.db.getSync(key))),
  };
}
