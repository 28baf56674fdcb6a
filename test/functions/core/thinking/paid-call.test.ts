import { expect, test } from 'vitest';
import { findModel } from '../../../../catalog/read.ts';
import { TERMS as TERMS_DOC } from '../../../../functions/core/mind/terms.ts';
import { emptyPurse, PURSE, withAccount } from '../../../../functions/core/purse/purse.ts';
import { openStore } from '../../../../functions/core/store/store.ts';
import { paidCall } from '../../../../functions/core/thinking/paid-call.ts';
import { SECOND_MS } from '../../../../functions/core/time.ts';
import { person } from '../../../support/chain.ts';
import { memoryDatabase } from '../../../support/memory-database.ts';
import { finish, reply } from '../../../support/model.ts';
import { TERMS } from '../../../support/terms.ts';

/** One call of a RESEARCH tick that has this long left, and may use flex. */
async function callWith(seconds, chat, { database = memoryDatabase(), thinking = {} } = {}) {
  const store = openStore(database, person());
  const lease = { zone: 'research', tick: 1, fence: 1, until: Date.now() + seconds * SECOND_MS };
  const openTick = { reason: 'explore', calledAt: 0, calls: 0, spentNanoUsd: 0n };
  await store.transact(async (transaction) => {
    const purse = { ...emptyPurse(), fence: 1, lease };
    transaction.write(TERMS_DOC, { ...TERMS, thinking: { ...TERMS.thinking, ...thinking } });
    transaction.write(
      PURSE,
      withAccount(purse, 'research', { balanceNanoUsd: 10n ** 9n, openTick }),
    );
  });
  const model = findModel('openai/gpt-5-mini');
  const thrift = { savingsFor: () => ({}), flexCallsLeft: 1 };
  const caller = { store, lease, model, thrift, openRouter: { chat } };
  const result = await paidCall(caller, { tools: [], messages: [] });
  return { result, account: (await store.read(PURSE)).research };
}
const answered = (request) => ({ status: 200, ...reply(request, [finish()]) });

test('a flex call leaves time for its fallback, and is not made without that time', async () => {
  const calls = [];
  const chat = async (request, timeoutMs) => {
    calls.push({ tier: request.service_tier, timeoutMs });
    return answered(request);
  };
  await callWith(300, chat);
  await callWith(160, chat);
  expect(calls.map(({ tier }) => tier)).toEqual(['flex', undefined]);
  expect(calls[0].timeoutMs).toBeLessThanOrEqual(190 * SECOND_MS);
});

test('a failed flex call whose hold fills the tick ends it as the outage that it is', async () => {
  const chat = async (_, __, onGeneration) => {
    await onGeneration('gen-1');
    return { status: 200, generationId: 'gen-1', body: { error: { code: 503 } } };
  };
  const { result, account } = await callWith(300, chat, { thinking: { tickNanoUsd: 10n ** 7n } });
  expect(result.ending).toMatchObject({ how: 'stalled', reason: 'outage' });
  expect(account.holds).toHaveLength(1);
});

test('a reply is used and charged although its id could not be saved', async () => {
  const database = memoryDatabase();
  const { client } = database;
  const chat = async (request, _, onGeneration) => {
    database.client = { send: () => Promise.reject(new Error('Throttled.')) };
    await onGeneration('gen-1');
    database.client = client;
    return answered(request);
  };
  const { result, account } = await callWith(300, chat, { database });
  expect(result).toHaveProperty('answer');
  expect(account).toMatchObject({ holds: [], spentNanoUsd: 1_000_000n });
});
