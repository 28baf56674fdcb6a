import { crc32 } from 'node:zlib';
import { TransactionCanceledException } from '@aws-sdk/client-dynamodb';
import { awsCall, failure } from './aws.ts';
import { actor, after, SECOND } from './clock.ts';
import { latency } from './outside.ts';
import { evidence, stamp, strikes, touch } from './run.ts';

const partitions = new Map();

function partition(table, pk) {
  const name = `${table} ${pk.S}`;
  if (!partitions.has(name)) partitions.set(name, { items: new Map(), keys: [] });
  return partitions.get(name);
}

/** How many of the sorted keys come before the first that passes. */
function countBefore(keys, passes) {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(keys[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

function refuse(message) {
  const error = failure('ValidationException', message);
  evidence.errors.push({ ...stamp('refused'), error, isRefusal: true });
  throw error;
}

function getItem({ TableName, Key, ConsistentRead }) {
  if (!ConsistentRead) refuse('The simulator has no eventually consistent read.');
  touch({ access: 'read', table: TableName, pk: Key.pk.S });
  return { Item: partition(TableName, Key.pk).items.get(Key.sk.S) };
}

function query(input) {
  const { TableName, ExpressionAttributeValues: values, Limit, ScanIndexForward } = input;
  const [, clause = ''] = input.KeyConditionExpression.split('pk = :pk');
  const [bound = '', cursor] = [values[':sk']?.S, input.ExclusiveStartKey?.sk.S];
  const matches =
    {
      '': () => true,
      ' AND begins_with(sk, :sk)': (key) => key.startsWith(bound),
      ' AND sk > :sk': (key) => key > bound,
      ' AND sk < :sk': (key) => key < bound,
    }[clause] ?? refuse(`The simulator does not know ${input.KeyConditionExpression}.`);
  touch({ access: 'read', table: TableName, pk: values[':pk'].S });
  const { items, keys } = partition(TableName, values[':pk']);
  const ordered = ScanIndexForward ? keys.filter(matches) : keys.filter(matches).reverse();
  const rest = ordered.filter((key) => !cursor || (ScanIndexForward ? key > cursor : key < cursor));
  const keyOf = (key) => ({ pk: values[':pk'], sk: { S: key } });

  if (rest.length > 0 && strikes('empty page')) {
    const justBefore = ScanIndexForward ? rest[0].slice(0, -1) : `${rest[0]}\0`;
    return { Items: [], LastEvaluatedKey: keyOf(cursor ?? justBefore) };
  }
  const most = Math.min(Limit, rest.length);
  const size = most > 0 && strikes('short page') ? 1 + actor().random.below(most) : Limit;
  const page = rest.slice(0, size);
  return {
    Items: page.map((key) => items.get(key)),
    LastEvaluatedKey: page.length === size ? keyOf(page.at(-1)) : undefined,
  };
}

function holds({ ConditionExpression: condition, ExpressionAttributeValues: values }, stored) {
  if (!condition) return true;
  if (condition === 'attribute_not_exists(pk)') return !stored;
  if (condition === '#version = :version') return stored?.version?.N === values[':version'].N;
  if (condition === 'attribute_not_exists(pk) OR #format <= :format')
    return !stored || Number(stored.format.N) <= Number(values[':format'].N);
  return refuse(`The simulator does not know ${condition}.`);
}

function cancelled(codes) {
  const CancellationReasons = codes.map((Code) => ({ Code }));
  return new TransactionCanceledException({ message: codes.join(), CancellationReasons });
}

function apply(actions) {
  const before = actions.map(({ TableName, Key }) =>
    partition(TableName, Key.pk).items.get(Key.sk.S),
  );
  const codes = actions.map((action, index) =>
    holds(action, before[index]) ? 'None' : 'ConditionalCheckFailed',
  );
  if (codes.some((code) => code !== 'None')) return cancelled(codes);

  const puts = actions.flatMap(({ TableName: table, Item: item, text }, index) =>
    item ? [{ table, item, text, isNew: !before[index] }] : [],
  );
  for (const { table, item, isNew } of puts) {
    const { items, keys } = partition(table, item.pk);
    const place = countBefore(keys, (key) => key > item.sk.S);
    if (isNew) keys.splice(place, 0, item.sk.S);
    items.set(item.sk.S, item);
  }
  const names = puts.map(({ item }) => item.pk.S.slice(0, item.pk.S.lastIndexOf('#')));
  evidence.writes.push({
    ...stamp(`wrote ${names}`, puts.map(({ text }) => crc32(text)).join()),
    // As text, which is far lighter to keep than the objects.
    puts: puts.map(({ item, ...put }) => ({ ...put, pk: item.pk.S })),
  });
  return undefined;
}

async function transactWrite({ TransactItems }) {
  const actions = TransactItems.map(({ Put, ConditionCheck }) =>
    Put ? { ...Put, Key: Put.Item, text: JSON.stringify(Put.Item) } : ConditionCheck,
  );
  const names = actions.map(({ TableName, Key }) => `${TableName} ${Key.pk.S} ${Key.sk.S}`);
  if (actions.length > 100) refuse('A transaction has at most 100 actions.');
  if (new Set(names).size < names.length) refuse(`Two actions name one item: ${names}.`);
  for (const { TableName, Key, text } of actions) {
    if (text?.length > 400_000 || Buffer.byteLength(Key.sk.S) > 1_024)
      refuse(`An item of ${Key.pk.S} or its key is too large.`);
    touch({ access: text ? 'write' : 'read', table: TableName, pk: Key.pk.S });
  }

  const { random } = actor();
  if (strikes('TransactionConflict')) {
    const [code, which] = [
      random.pick(['TransactionConflict', 'TransactionConflict', 'ThrottlingError']),
      random.below(actions.length),
    ];
    throw cancelled(actions.map((_, index) => (index === which ? code : 'None')));
  }
  if (strikes('write reports a timeout and lands later')) {
    after(random.spread(100, 60 * SECOND), () => apply(actions));
    throw failure('TimeoutError');
  }
  const refusal = apply(actions);
  if (strikes('write lands and reports a timeout')) {
    await latency(10 * SECOND, 30 * SECOND);
    throw failure('TimeoutError');
  }
  if (refusal) throw refusal;
  return {};
}

/** DynamoDB as a caller sees it once the SDK has made its own retries. */
export const DYNAMODB = {
  GetItem: (input) => awsCall('GetItem', () => getItem(input), { isRead: true }),
  Query: (input) => awsCall('Query', () => query(input), { isRead: true }),
  TransactWriteItems: (input) =>
    awsCall('TransactWriteItems', () => transactWrite(input), { isDecisive: true }),
};

export const storedDoc = (table, pk) => partition(table, { S: pk }).items.get('current');
