import { expect, test } from 'vitest';
import { postEntry } from '../../functions/core/books/ledger.ts';
import { TERMS } from '../../functions/core/mind/terms.ts';
import { chargeHold } from '../../functions/core/purse/charge.ts';
import { PURSE, withAccount } from '../../functions/core/purse/purse.ts';
import { holdCall } from '../../functions/core/thinking/hold.ts';
import { awsError } from '../../infra/local/call.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const PRICE = 1_000_000n;
const quote = { leastNanoUsd: PRICE, within: () => ({ body: {}, worstCaseNanoUsd: PRICE }) };
const lease = { zone: 'research', tick: 1, fence: 1, until: Infinity };

/** A mind in mid-tick whose only limit is a balance that covers `calls` calls. */
async function mindThatAffords(calls) {
  const mind = await world.launch();
  await mind.store.transact(async (transaction) => {
    const [terms, purse] = [await transaction.read(TERMS), await transaction.read(PURSE)];
    const amount = PRICE * BigInt(calls);
    const openTick = { reason: 'woke', calledAt: 0, calls: 0, spentNanoUsd: 0n };
    transaction.write(TERMS, { ...terms, thinking: { ...terms.thinking, tickCalls: 1_000 } });
    transaction.write(PURSE, {
      ...withAccount(purse, 'research', { balanceNanoUsd: amount, openTick }),
      fence: 1,
      lease: { zone: 'research', until: 1 },
    });
    postEntry(transaction, 'wake', 'purse', {
      key: '0',
      at: 0,
      kind: 'credit',
      transfers: [{ from: 'keeper_credit', to: 'research_purse', amount }],
    });
  });
  return mind;
}

const charge = (mind, hold) =>
  chargeHold(mind.store, {
    zone: 'research',
    hold,
    cost: PRICE,
    writer: 'research',
    now: Date.now(),
  });

test('200 racing charges never overdraw a purse', async () => {
  const mind = await mindThatAffords(20);
  const race = async () => {
    const { hold } = await holdCall(mind.store, lease, quote);
    if (hold) await charge(mind, hold);
    return Boolean(hold);
  };
  const outcomes = await Promise.all(Array.from({ length: 200 }, race));

  expect(outcomes.filter(Boolean)).toHaveLength(20);
  expect((await mind.purse()).research).toMatchObject({ balanceNanoUsd: 0n, holds: [] });
  expect(await mind.entries('thinking')).toHaveLength(20);
  await mind.expectBalanced();
});

test('a hold is charged once, however many try', async () => {
  const mind = await mindThatAffords(5);
  const { hold } = await holdCall(mind.store, lease, quote);
  await Promise.all(Array.from({ length: 10 }, () => charge(mind, hold)));

  expect((await mind.purse()).research.balanceNanoUsd).toBe(4n * PRICE);
  await mind.expectBalanced();
});

test('a TransactionConflict is tried again', async () => {
  const mind = await mindThatAffords(5);
  let conflicts = 0;
  world.fault = (call, proceed) =>
    call.operation === 'TransactWriteItems' && conflicts++ < 3
      ? awsError('TransactionCanceledException', 'conflict', 400, {
          CancellationReasons: [{ Code: 'TransactionConflict' }],
        })
      : proceed();
  await holdCall(mind.store, lease, quote);

  expect((await mind.purse()).research.holds).toHaveLength(1);
});

test("an entry's key can never be used again, and nothing else of that write is kept", async () => {
  const mind = await mindThatAffords(5);
  const again = mind.store.transact(async (transaction) => {
    transaction.write(PURSE, { ...(await transaction.read(PURSE)), news: 7 });
    postEntry(transaction, 'wake', 'purse', {
      key: '0',
      at: 1,
      kind: 'credit',
      transfers: [{ from: 'keeper_credit', to: 'research_purse', amount: 1n }],
    });
  });

  await expect(again).rejects.toMatchObject({ name: 'TransactionCanceledException' });
  expect((await mind.purse()).news).toBe(0);
});

test('the audit finds a balance that its entries do not add up to', async () => {
  const mind = await mindThatAffords(5);
  await mind.store.transact(async (transaction) =>
    transaction.write(
      PURSE,
      withAccount(await transaction.read(PURSE), 'commit', { balanceNanoUsd: 1n }),
    ),
  );

  expect((await mind.audit()).differences).toEqual([
    'commit_purse stands at 0.000000001 USD, and its entries add up to 0.00 USD',
  ]);
});
