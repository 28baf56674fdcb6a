import { expect, test, vi } from 'vitest';
import { MINUTE_MS } from '../../functions/core/time.ts';
import { minds } from '../support/command.ts';
import { fillLedger } from '../support/long-ledger.ts';
import { pay } from '../support/model.ts';
import { scaled } from '../support/scale.ts';
import { sol, useWorld } from '../support/world.ts';

const ENTRIES = scaled(100_000);
/** Under 700 bytes for each entry of a full-size run, the command's own code included. */
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=64' };
vi.setConfig({ testTimeout: 20 * MINUTE_MS });

const world = useWorld();
const inSmallHeap = (...args) => minds([...args, '--data', world.dataFolder], SMALL_HEAP);

test(`a mind with ${ENTRIES} entries ticks, lists and audits in bounded memory`, async () => {
  const mind = await world.launchAwake();
  await fillLedger(world.dataFolder, mind.mint, ENTRIES);

  let itemsRead = 0;
  world.fault = async (_, proceed) => {
    const answer = await proceed();
    itemsRead += answer.body.Items?.length ?? 0;
    return answer;
  };
  await mind.decide(pay('0.01'));
  world.fault = undefined;
  expect(world.balance(mind.ada)).toBe(sol(0.01));
  expect(itemsRead).toBeLessThan(200);

  const audit = (await inSmallHeap('audit', mind.symbol, '--json')).json();
  expect(audit.ok).toBe(true);
  const [{ entries }] = audit.minds;
  expect(entries).toBeGreaterThan(ENTRIES);

  expect((await inSmallHeap('ledger', mind.symbol, '--json')).json()).toHaveLength(entries);
  const csv = await inSmallHeap('ledger', mind.symbol, '--csv');
  expect(csv.code).toBe(0);
  expect(csv.stdout.split('\n').length).toBeGreaterThan(entries);
  for (const command of ['ledger', 'status', 'feed'])
    expect((await inSmallHeap(command, mind.symbol)).code).toBe(0);
});
