import { ok, unsupported, type Answer, type Call } from '../call.ts';
import type { Template } from '../template.ts';
import { openDynalite, perform } from './dynalite.ts';
import { transactionsOn, type TransactInput } from './transactions.ts';

export interface LocalDynamoDb {
  createTables(template: Template): Promise<void>;
  serve: (call: Call<never>) => Promise<Answer>;
  close(): Promise<void>;
}

export async function openDynamoDb(path: string): Promise<LocalDynamoDb> {
  const store = await openDynalite(path);
  const transactWrite = transactionsOn(store);

  let lastWrite: Promise<unknown> = Promise.resolve();
  const inTurn = (write: () => Promise<Answer>): Promise<Answer> => {
    const answer = lastWrite.then(write);
    lastWrite = answer.catch(() => undefined);
    return answer;
  };

  const dispatch = async (call: Call<TransactInput>): Promise<Answer> => {
    switch (call.operation) {
      case 'GetItem':
        return ok(await perform(store, 'getItem', call.input));
      case 'BatchGetItem':
        return ok(await perform(store, 'batchGetItem', call.input));
      case 'Query':
        return ok(await perform(store, 'query', call.input));
      case 'PutItem':
        return inTurn(async () => ok(await perform(store, 'putItem', call.input)));
      // These three serve the copying of a restore, which no function's role may do.
      case 'Scan':
        return ok(await perform(store, 'scan', call.input));
      case 'CreateTable':
        return ok(await perform(store, 'createTable', call.input));
      case 'BatchWriteItem':
        return inTurn(async () => ok(await perform(store, 'batchWriteItem', call.input)));
      case 'TransactWriteItems':
        return inTurn(() => transactWrite(call.input));
      default:
        return unsupported(call);
    }
  };

  return {
    async createTables(template) {
      for (const { name: TableName, properties } of template.resources<object>(
        'AWS::DynamoDB::Table',
      )) {
        if (Object.keys(properties).some((key) => key.endsWith('Indexes'))) {
          throw new Error(`${TableName} has an index, which local transactions do not maintain.`);
        }
        const key = `table~${TableName}`;
        if (!store.db.getSync(key))
          await perform(store, 'createTable', { ...properties, TableName });
        // dynalite activates a table on a timer, which a kill can come before.
        await store.db.batch([
          { type: 'put', key, value: { ...store.db.getSync(key), TableStatus: 'ACTIVE' } },
        ]);
      }
    },
    serve: (call) =>
      dispatch(call).catch((error: Error & { statusCode?: number; body?: object }) => {
        if (!error.statusCode) throw error;
        return { status: error.statusCode, body: error.body };
      }),
    close: () => store.db.close(),
  };
}
