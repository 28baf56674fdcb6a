import { sum } from './statistics.ts';

/** List prices in us-east-1, in dollars, with no free tier. */
export const PRICES = {
  readUnit: 0.125e-6,
  writeUnit: 0.625e-6,
  /** With point-in-time recovery. */
  storedGbMonth: 0.25 + 0.2,
  gbSecond: 0.0000133334,
  invocation: 0.2e-6,
  schedule: 1e-6,
  fifoRequest: 0.5e-6,
  secretMonth: 0.4,
  secretRead: 5e-6,
  /** Taken in, and kept for a month. */
  logGb: 0.5 + 0.03,
  sentGb: 0.09,
  alarmMetricMonth: 0.1,
  customMetricMonth: 0.3,
  dashboardMonth: 3,
};

/** What a function is assumed to wait for each request. No two waits are taken to overlap. */
const WAIT_MS = { aws: 5, solana: 50, openrouter: 10_000, finality: 15_000 };
const MB_OF_A_WHOLE_CORE = 1_769;
/** Of a request that leaves AWS: its headers, TLS and TCP. */
const ENVELOPE_BYTES = 600;
const LOG_EVENT_BYTES = 26;
const ID = '0'.repeat(36);
const LAMBDAS_OWN_LINES = [
  `START RequestId: ${ID} Version: $LATEST`,
  `END RequestId: ${ID}`,
  `REPORT RequestId: ${ID}\tDuration: 100.00 ms\tBilled Duration: 101 ms\tMemory Size: 256 MB\tMax Memory Used: 100 MB\t`,
];

/** An item's size, as DynamoDB bills it. */
export function itemBytes(item) {
  return sum(Object.entries(item).map(([name, value]) => name.length + valueBytes(value)));
}

function valueBytes({ S, N, B, M, L }) {
  if (S !== undefined) return Buffer.byteLength(S);
  if (N !== undefined) return Math.ceil(N.length / 2) + 1;
  if (B !== undefined) return Buffer.from(B, 'base64').length;
  if (M) return 3 + Object.keys(M).length + itemBytes(M);
  return L ? 3 + L.length + sum(L.map(valueBytes)) : 1;
}

const itemsOf = ({ answer: { body } }) => body.Items ?? (body.Item ? [body.Item] : []);
const only = (calls, ...operations) => calls.filter((call) => operations.includes(call.operation));

/** What a list of requests asked of DynamoDB. A read that finds nothing counts as an item. */
export function storeWork(calls) {
  const reads = only(calls, 'GetItem', 'Query');
  const actions = only(calls, 'TransactWriteItems').flatMap(({ input }) => input.TransactItems);
  const known = new Map(reads.flatMap(itemsOf).map((item) => [item.pk.S, item]));
  const touched = actions.map(
    ({ Put, ConditionCheck }) =>
      Put?.Item ?? known.get(ConditionCheck.Key.pk.S) ?? ConditionCheck.Key,
  );
  const readUnits = (call) =>
    Math.max(1, Math.ceil(sum(itemsOf(call).map(itemBytes)) / 4_096)) /
    (call.input.ConsistentRead ? 1 : 2);
  return {
    itemsRead: sum(reads.map((call) => Math.max(1, itemsOf(call).length))),
    itemsWritten: actions.filter(({ Put }) => Put).length,
    bytesWritten: sum(touched.map(itemBytes)),
    readUnits: sum(reads.map(readUnits)),
    writeUnits: sum(touched.map((item) => 2 * Math.ceil(itemBytes(item) / 1_024))),
  };
}

/** One invocation's cost by its parts, from its requests, its log and its CPU time. */
export function invocationUsd({ calls, log, cpuMs }, { memoryMb, logsEachInvocation }) {
  const { readUnits, writeUnits } = storeWork(calls);
  const leaving = calls.filter(({ service }) => service in WAIT_MS);
  const waitMs =
    sum(calls.map(({ service }) => WAIT_MS[service] ?? WAIT_MS.aws)) +
    only(calls, 'sendTransaction').length * WAIT_MS.finality;
  const durationMs = cpuMs / Math.min(1, memoryMb / MB_OF_A_WHOLE_CORE) + waitMs;
  const lines = [
    ...log.split('\n').filter(Boolean),
    ...(logsEachInvocation ? LAMBDAS_OWN_LINES : []),
  ];
  const logBytes = sum(lines.map((line) => Buffer.byteLength(line) + 1 + LOG_EVENT_BYTES));
  const sentBytes = sum(leaving.map(({ input }) => JSON.stringify(input).length + ENVELOPE_BYTES));
  return {
    lambda: PRICES.invocation + (durationMs / 1_000) * (memoryMb / 1_024) * PRICES.gbSecond,
    dynamoDb: readUnits * PRICES.readUnit + writeUnits * PRICES.writeUnit,
    logs: (logBytes / 2 ** 30) * PRICES.logGb,
    other:
      (sentBytes / 2 ** 30) * PRICES.sentGb +
      // A message is sent, received and deleted.
      only(calls, 'SendMessage').length * 3 * PRICES.fifoRequest +
      only(calls, 'GetSecretValue').length * PRICES.secretRead,
  };
}

export const totalOf = (parts) => sum(Object.values(parts));
