import { TransactionCanceledException } from '@aws-sdk/client-dynamodb';

/** The three DynamoDB calls that the store makes, in memory, for tests that live many lives. It counts its work. */
export function memoryDatabase() {
  const partitions = new Map();
  const partition = (table, pk) => {
    const name = `${table} ${pk.S}`;
    return partitions.get(name) ?? partitions.set(name, { items: new Map(), keys: [] }).get(name);
  };
  const counts = { itemsRead: 0, itemsWritten: 0 };

  const operations = {
    GetItemCommand({ TableName, Key }) {
      counts.itemsRead++;
      return { Item: partition(TableName, Key.pk).items.get(Key.sk.S) };
    },
    QueryCommand({
      TableName,
      KeyConditionExpression,
      ExpressionAttributeValues: values,
      ScanIndexForward,
      Limit,
      ExclusiveStartKey,
    }) {
      const { items, keys } = partition(TableName, values[':pk']);
      const [bound = '', cursor] = [values[':sk']?.S, ExclusiveStartKey?.sk.S];
      const matching = keys
        .filter((key) =>
          KeyConditionExpression.includes('>') ? key > bound : key.startsWith(bound),
        )
        .sort((a, b) => (a < b === ScanIndexForward ? -1 : 1));
      const rest = matching.slice(matching.indexOf(cursor) + 1);
      const Items = rest.slice(0, Limit).map((key) => items.get(key));
      counts.itemsRead += Items.length;
      return { Items, LastEvaluatedKey: rest.length >= Limit ? Items.at(-1) : undefined };
    },
    TransactWriteItemsCommand({ TransactItems }) {
      const actions = TransactItems.map(({ Put, ConditionCheck }) => Put ?? ConditionCheck);
      const CancellationReasons = actions.map(
        ({ TableName, Item, Key = Item, ExpressionAttributeValues }) => {
          const stored = partition(TableName, Key.pk).items.get(Key.sk.S);
          const { ':version': version, ':format': format } = ExpressionAttributeValues ?? {};
          const holds = version
            ? stored?.version.N === version.N
            : !stored || Number(stored.format.N) <= Number(format?.N);
          return { Code: holds ? 'None' : 'ConditionalCheckFailed' };
        },
      );
      if (CancellationReasons.some(({ Code }) => Code !== 'None'))
        throw new TransactionCanceledException({ message: 'cancelled', CancellationReasons });
      for (const { TableName, Item } of actions.filter((action) => action.Item)) {
        const { items, keys } = partition(TableName, Item.pk);
        if (!items.has(Item.sk.S)) keys.push(Item.sk.S);
        items.set(Item.sk.S, Item);
        counts.itemsWritten++;
      }
      return {};
    },
  };
  return {
    counts,
    tableName: (table) => table,
    client: { send: async (command) => operations[command.constructor.name](command.input) },
  };
}
