import { CreateTableCommand } from '@aws-sdk/client-dynamodb';
import { getTransferSolInstruction } from '@solana-program/system';
import { generateKeyPairSigner } from '@solana/kit';
import { beforeAll, expect, test, vi } from 'vitest';
import { TREASURY } from '../../functions/core/books/treasury.ts';
import { simulate } from '../../functions/core/chain/simulate.ts';
import { sum } from '../../functions/core/money.ts';
import { latestFigures } from '../../functions/core/record/figures.ts';
import { OUTCOMES } from '../../functions/core/record/outcomes.ts';
import { TABLES } from '../../functions/core/store/shelf.ts';
import { DAY_MS, HOUR_MS } from '../../functions/core/time.ts';
import { chainOf } from '../../infra/cli/chain.ts';
import { copyBack } from '../../infra/cli/restore/copy-back.ts';
import { rollBack } from '../../infra/cli/restore/roll-back.ts';
import { ok } from '../../infra/local/call.ts';
import { person } from '../support/chain.ts';
import { move, pay, plan } from '../support/model.ts';
import { sol, useWorld } from '../support/world.ts';

const world = useWorld();
const copyOf = (table) => `copy-of-${table}`;

beforeAll(async () => {
  const [{ properties }] = world.local.template.resources('AWS::DynamoDB::Table');
  const { KeySchema, AttributeDefinitions, BillingMode } = properties;
  for (const table of TABLES) {
    const shape = { TableName: copyOf(table), KeySchema, AttributeDefinitions, BillingMode };
    await world.platform.database.client.send(new CreateTableCommand(shape));
  }
  await vi.waitFor(backUp, 60_000);
});

async function backUp() {
  const { client, tableName } = world.platform.database;
  const never = () => false;
  for (const table of TABLES) {
    const tables = { from: tableName(table), to: copyOf(table) };
    await copyBack({ client, ...tables, isKept: never, onlyGrows: never, onRead: never });
  }
}
const restore = (withRegistry = false) => rollBack(world.platform.database, copyOf, withRegistry);

/** Backs the tables up just before settle's nth call of a kind. */
function backUpAt(operation, nth = 1) {
  let seen = 0;
  world.fault = async (call, proceed) => {
    if (call.operation === operation && ++seen === nth) await backUp();
    return proceed();
  };
}

async function sendsDuring(work) {
  world.calls.length = 0;
  await work();
  return world.calls.filter(({ operation }) => operation === 'sendTransaction').length;
}

async function reconcile(mind, ...more) {
  const result = await world.minds('reconcile', mind.symbol, '--json', ...more);
  expect(result).toMatchObject({ code: 0 });
  return result.json().minds[0]?.found ?? [];
}

async function expectToGoOn(mind) {
  await mind.expectBalanced();
  const { treasuryLamports, shortfallLamports } = await mind.books();
  expect(await latestFigures(mind.store)).toMatchObject({ treasuryLamports, shortfallLamports });
  await world.skip(8 * DAY_MS);
  const before = world.balance(mind.ada);
  await mind.decide(pay('0.002'));
  expect(world.balance(mind.ada) - before).toBe(sol(0.002));
  await mind.expectBalanced();
}

test.for(['marked', 'from a release that kept no mark'])(
  'a restored intent that was already paid is not paid again, though income hides the gap (books %s)',
  async (kind) => {
    const mind = await world.launchAwake();
    await mind.decide(pay('0.003'));
    await world.skip(DAY_MS);
    backUpAt('simulateTransaction');
    await mind.decide(pay('0.01'));
    world.fault = undefined;
    mind.earn(0.1);
    await restore();
    if (kind !== 'marked') {
      await mind.store.transact(async (transaction) =>
        transaction.write(TREASURY, {
          ...(await transaction.read(TREASURY)),
          matchedTo: undefined,
        }),
      );
    }
    expect((await mind.books()).intents).toHaveLength(1);

    const alarms = world.metric('BooksDisagree');
    expect(await sendsDuring(() => world.minds('wake', mind.symbol, '--wait'))).toBe(0);
    await world.skip(DAY_MS);
    expect(await sendsDuring(() => mind.wake())).toBe(0);
    expect(world.metric('BooksDisagree')).toBeGreaterThan(alarms);
    expect((await world.minds('status', mind.symbol)).stdout).toContain('minds reconcile');

    const books = await mind.books();
    expect(await reconcile(mind, '--dry-run')).toHaveLength(1);
    expect(await mind.books()).toEqual(books);
    const [{ signature }] = await reconcile(mind);
    expect(await reconcile(mind)).toEqual([]);
    expect(world.balance(mind.ada)).toBe(sol(0.013));
    expect((await mind.lastSteps()).at(-1)).toMatchObject({
      text: expect.stringContaining('Paid 0.01 SOL to ada'),
      signature,
    });
    await expectToGoOn(mind);
  },
);

test('a note that is unread again pays nothing twice, even when its new intent has the old id', async () => {
  const mind = await world.launchAwake();
  let amount = '0.01';
  mind.script.commit = ({ messages }, round) =>
    round === 0 && messages[1].content.includes('New notes') ? [plan(), pay(amount)] : undefined;
  await mind.note();
  await backUp();
  await mind.wake();
  mind.earn(0.02);
  await restore();

  amount = '0.011';
  expect(await sendsDuring(() => mind.wake())).toBe(0);
  const [{ id }] = (await mind.books()).intents;
  expect(await reconcile(mind)).toMatchObject([{ intent: id }]);
  await mind.wake();
  expect(world.balance(mind.ada)).toBe(sol(0.01));
  expect((await mind.lastSteps()).at(-1).codes).toEqual(['books_disagree']);
  expect(JSON.stringify(await mind.store.read(OUTCOMES))).toContain(
    'restore: Paid 0.01 SOL to ada',
  );
  mind.script.commit = undefined;
  await expectToGoOn(mind);
});

test('once reconciled, a mind is not asked again by the note that its lost tick had read', async () => {
  const mind = await world.launchAwake();
  mind.script.commit = ({ messages }, round) =>
    round === 0 && messages[1].content.includes('New notes') ? [plan(), pay('0.01')] : undefined;
  await mind.note();
  await backUp();
  await mind.wake();
  await restore();
  await reconcile(mind);
  await world.skip(DAY_MS);
  await mind.wake();
  expect(world.balance(mind.ada)).toBe(sol(0.01));
});

test.for([
  ['curve', 'before'],
  ['pool', 'after'],
])('days of every kind of move on the %s are entered %s a wake', async ([venue, when]) => {
  const mind = await world.launch();
  if (venue === 'pool') await world.minds('sim', 'graduate', mind.symbol);
  const holders = Array.from({ length: 20 }, () => ({ owner: person(), tokens: 10n ** 9n }));
  await world.local.chain.pump.addHolders(mind.mint, holders);
  await mind.earn(1).wake();
  await backUp();

  await mind.trade(30);
  await mind.wake();
  await world.skip(HOUR_MS);
  await mind.decide(pay('0.9'), move('buy_back', '0.2'), move('reward_holders', '1'));
  await world.skip(DAY_MS);
  await mind.decide(move('burn', '1000'), move('fund_thinking', '0.01'));
  await mind.wake();
  const signed = async () =>
    (await mind.entries())
      .filter(({ kind, signature }) => signature && !['claim', 'income'].includes(kind))
      .map(({ kind, signature, transfers }) => ({
        kind,
        signature,
        out: sum(transfers.map(({ amount }) => amount)),
      }))
      .toSorted((a, b) => a.signature.localeCompare(b.signature));
  const before = await signed();
  expect(new Set(before.map(({ kind }) => kind))).toEqual(
    new Set(['pay', 'buy_back', 'reward_holders', 'burn', 'purse_share']),
  );

  await restore();
  expect(
    await sendsDuring(async () => {
      if (when === 'after') await mind.wake();
      await reconcile(mind);
    }),
  ).toBe(0);
  expect(await signed()).toEqual(before);
  await expectToGoOn(mind);
});

test.for([
  ['before its payout was planned', 'getSignaturesForAddress', 1],
  ['with a batch signed', 'sendTransaction', 2],
])('a reward restored to %s pays each holder once', async ([, operation, nth]) => {
  const mind = await world.launch();
  const holders = Array.from({ length: 50 }, () => ({ owner: person(), tokens: 10n ** 9n }));
  await world.local.chain.pump.addHolders(mind.mint, holders);
  await mind.earn(2).wake();
  await world.skip(HOUR_MS);
  await mind.wake();
  backUpAt(operation, nth);
  await mind.decide(move('reward_holders', '0.1'));
  world.fault = undefined;
  await restore();
  expect((await mind.books()).intents).toHaveLength(1);

  await mind.earn(1).wake();
  await reconcile(mind);
  await mind.wake();
  expect(new Set(holders.map(({ owner }) => world.balance(owner)))).toEqual(new Set([sol(0.002)]));
  const { steps } = (await mind.ticks('commit')).find(({ moves }) => moves > 0);
  expect(steps.at(-1).text).toContain('Shared 0.1 SOL among 50 holders');
  await expectToGoOn(mind);
});

test("a stranger's copy of our memo stops nothing, and is read once", async () => {
  const mind = await world.launchAwake();
  const [stranger, rpc] = [await generateKeyPairSigner(), await chainOf(world.platform)];
  world.local.chain.deposit(stranger.address, sol(1));
  const gift = getTransferSolInstruction({ source: stranger, destination: mind.wallet, amount: 1 });
  const memo = `tokenminds C2-1 1 ${'0'.repeat(64)}`;
  const forged = await (
    await simulate(rpc, { payer: stranger, instructions: [gift], memo })
  ).sign();
  await rpc.sendTransaction(forged.wireBase64, { encoding: 'base64' }).send();

  world.calls.length = 0;
  await mind.decide(pay('0.01'), move('buy_back', '0.01'));
  expect(world.balance(mind.ada)).toBe(sol(0.01));
  expect(world.calls.filter(({ input }) => input.params?.[0] === forged.signature)).toHaveLength(1);
  expect(await reconcile(mind)).toEqual([]);
});

test('nothing signs while the RPC will not give the history', async () => {
  const mind = await world.launchAwake();
  world.fault = async (call, proceed) =>
    call.operation === 'getSignaturesForAddress' ? { status: 503, body: '' } : proceed();
  expect(await sendsDuring(() => mind.decide(pay('0.01')))).toBe(0);
  world.fault = undefined;
  await world.skip(HOUR_MS);
  await mind.wake();
  expect(world.balance(mind.ada)).toBe(sol(0.01));
});

test("a restore leaves a newer mind whole, and the keeper's settings unless it is told not to", async () => {
  const older = await world.launchAwake();
  await backUp();
  const newer = await world.launchAwake();
  await older.prompt();
  await world.minds('pause', older.symbol);
  const feed = async () => (await world.minds('feed', older.symbol)).stdout;

  await restore();
  expect(await older.ticks('commit')).toHaveLength(1);
  expect((await older.status()).state).toBe('paused');
  expect(await feed()).toContain('paused the mind');
  await restore(true);
  expect((await older.status()).state).toBe('awake');
  expect(await feed()).not.toContain('paused the mind');
  expect((await world.minds('audit', newer.symbol, '--json')).json().ok).toBe(true);
  expect(await newer.ticks()).toHaveLength(2);
  expect(await restore(true)).toBe(0);
});

test('the public figures follow a reconcile that comes after a wake has seen the shortfall', async () => {
  const mind = await world.launchAwake();
  await backUp();
  await mind.decide(pay('0.01'));
  await restore();
  await world.skip(HOUR_MS).then(() => mind.wake());
  expect((await latestFigures(mind.store)).shortfallLamports).toBeGreaterThan(0n);

  await reconcile(mind);
  await expectToGoOn(mind);
});

test('a lost fund_thinking is credited and told, and its note is not acted on again', async () => {
  const mind = await world.launchAwake();
  await mind.note();
  await backUp();
  mind.script.commit = (_, round) =>
    round === 0 ? [plan(), move('fund_thinking', '0.05')] : undefined;
  await mind.wake();
  await world.skip(HOUR_MS).then(() => mind.wake());
  const credited = async () =>
    sum(
      (await mind.entries('credit')).flatMap(({ transfers }) =>
        transfers.map(({ amount }) => amount),
      ),
    );
  const before = [await credited(), (await mind.books()).treasuryLamports];

  await restore();
  expect(await reconcile(mind)).toMatchObject([{ sentSol: '0.05' }]);
  await world.skip(2 * HOUR_MS);
  mind.script.commit = undefined;
  expect([await credited(), (await mind.books()).treasuryLamports]).toEqual(before);
  const { commit, notes } = await mind.purse();
  expect(commit.notesSeen).toBe(notes);
  expect((await world.minds('feed', mind.symbol)).stdout).toContain(
    'after a restore: Put 0.05 SOL into thinking',
  );
  await expectToGoOn(mind);
});

test('after a restore, verify passes a lost claim from the pool, and says why a lost move has no DECISION', async () => {
  const mind = await world.launchAwake();
  await world.local.chain.pump.graduate(mind.mint);
  await backUp();
  await mind.trade(1);
  await world.skip(HOUR_MS).then(() => mind.wake());
  await mind.decide(pay('0.01'));
  await restore();
  expect((await reconcile(mind)).map(({ sentSol }) => sentSol)).toContain('0');

  const { mismatches } = (await world.minds('verify', world.local.url, mind.mint, '--json')).json();
  expect(mismatches).toEqual([expect.stringMatching(/took 0.01001 SOL.*lost in a restore/)]);
});

test('writes that DynamoDB leaves undone are made again', async () => {
  const mind = await world.launchAwake();
  await backUp();
  const before = await mind.purse();
  await mind.prompt();
  let batches = 0;
  world.fault = async ({ operation, input }, proceed) =>
    operation === 'BatchWriteItem' && ++batches % 2
      ? ok({ UnprocessedItems: input.RequestItems })
      : proceed();
  await restore();

  expect(batches).toBeGreaterThan(1);
  expect((await mind.purse()).commit.endedTicks).toBe(before.commit.endedTicks);
});
