import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { encode, FORMAT, getItem } from '../../functions/core/store/items.ts';
import { openStore } from '../../functions/core/store/store.ts';
import { deriveFeePayer, deriveWallet } from '../../functions/settle/keys.ts';
import { connectLocal } from '../../infra/cli/platform.ts';
import { startPlatform } from '../../infra/local/platform.ts';
import { minds } from '../support/command.ts';
import { pay, plan, startModel } from '../support/model.ts';
import { scratchFolder } from '../support/scratch.ts';
import { sol } from '../support/world.ts';
import { factsOf, pairsOf, SEED, unpack } from './data-set.ts';
import { KINDS, placeOf } from './shelves.ts';

const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));
const setOf = (release) => join(import.meta.dirname, release);
const itemsOf = (release) => pairsOf(setOf(release)).filter(([key]) => key.startsWith('item-'));

/** Binary values, as they go over the wire. */
const onWire = (attributes) =>
  JSON.parse(
    JSON.stringify(attributes, (_, value) =>
      value?.B instanceof Uint8Array ? { B: Buffer.from(value.B).toString('base64') } : value,
    ),
  );

test('the data sets hold every kind of item', () => {
  const held = new Set(RELEASES.flatMap(itemsOf).map((pair) => placeOf(pair).shelf));
  expect(
    KINDS.filter((shelves) => !shelves.some((shelf) => held.has(shelf))).map(
      ([{ prefix }]) => prefix,
    ),
  ).toEqual([]);
});

describe.for(RELEASES)('what %s stored', (release) => {
  const facts = factsOf(setOf(release));
  const dataFolder = scratchFolder();
  const [fox, , owl] = facts.minds;
  let local, model, database;
  const run = async (...args) => {
    const { code, stderr, json } = await minds([...args, '--data', dataFolder, '--json']);
    expect(code, stderr).toBe(0);
    return json();
  };

  beforeAll(async () => {
    await unpack(setOf(release), dataFolder);
    model = await startModel();
    local = await startPlatform({
      dataFolder,
      port: 0,
      manual: true,
      openRouter: { url: model.url },
    });
    ({ database } = await connectLocal(dataFolder));
  });
  afterAll(async () => {
    await local[Symbol.asyncDispose]();
    await model[Symbol.asyncDispose]();
  });

  test('its seed gives the same wallets', async () => {
    expect((await deriveFeePayer(SEED)).address).toBe(facts.feePayer);
    for (const { mint, wallet } of facts.minds) {
      expect((await deriveWallet(SEED, mint)).address).toBe(wallet);
      expect(
        await local.lambda.invoke(local.template.outputs.settleArn, { ask: 'wallet', mint }),
      ).toEqual({ address: wallet });
    }
  });

  test('every item opens with no field lost', async () => {
    for (const pair of itemsOf(release)) {
      const [, stored] = pair;
      const place = { ...placeOf(pair), database };
      const { item, version } = await getItem(place, stored.sk.S);
      expect(onWire(encode(place, stored.sk.S, item, stored.version && version))).toEqual(stored);
    }
  });

  test('the commands and the site show it', async () => {
    expect(await run('list')).toMatchObject(facts.minds);
    for (const command of ['feed', 'ledger', 'inbox', 'diary', 'errands', 'memory list'])
      expect(await run(...command.split(' '), owl.mint)).not.toEqual([]);
    for (const { mint, symbol } of facts.minds)
      expect(await (await fetch(`${local.url}/minds/${mint}`)).text()).toContain(symbol);
  });

  test('its minds live on: the signed payment lands once, held costs settle, and a new move is made', async () => {
    const paid = () => local.chain.account(facts.ada)?.lamports ?? 0n;
    expect(paid()).toBe(0n);
    await run('wake', fox.mint, '--wait');
    expect(paid()).toBe(sol(0.02));

    await run('sim', 'skip', '1d');
    model.scripts.set('You are OWL.', {
      commit: (_, round) => (round === 0 ? [plan(), pay('0.03')] : undefined),
    });
    await run('note', owl.mint, 'Pay Ada.');
    // By their stored schedules.
    await run('sim', 'run', '15m');
    expect(paid()).toBe(sol(0.05));
    expect(await run('status', owl.mint)).toMatchObject({
      state: 'awake',
      research: { heldUsd: '0.00' },
    });
    expect(await run('audit')).toMatchObject({
      ok: true,
      minds: facts.minds.map(() => ({ movesInFlight: 0, unbookedSol: '0' })),
    });
  });

  test('any item in a newer format is neither read nor written over', async () => {
    const oneOfEach = new Map(itemsOf(release).map((pair) => [placeOf(pair).shelf, pair]));
    for (const [shelf, pair] of oneOfEach) {
      const { pk, sk } = pair[1];
      const store = openStore(database, placeOf(pair).mint);
      const item = await store.get(shelf, sk.S);
      const Item = { pk, sk, format: { N: String(FORMAT + 1) } };
      await database.client.send(
        new PutItemCommand({ TableName: database.tableName(shelf.table), Item }),
      );

      const write = (how) => store.transact(async (transaction) => how(transaction));
      await expect(write((transaction) => transaction.replace(shelf, sk.S, item))).rejects.toThrow(
        'Upgrade tokenminds',
      );
      await expect(write((transaction) => transaction.append(shelf, sk.S, item))).rejects.toThrow(
        /cancelled|Upgrade/,
      );
      await expect(store.get(shelf, sk.S)).rejects.toThrow('Upgrade tokenminds');
      await expect(Array.fromAsync(store.each(shelf))).rejects.toThrow('Upgrade tokenminds');
    }
  });
});

test('a data folder in a newer format is refused, and nothing in it is touched', async () => {
  const dataFolder = scratchFolder();
  await unpack(setOf(RELEASES[0]), dataFolder);
  writeFileSync(join(dataFolder, 'format.json'), '{"format":2}');
  const contents = () =>
    readdirSync(dataFolder, { recursive: true, withFileTypes: true })
      .filter((each) => each.isFile())
      .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), 'latin1')]);
  const before = contents();

  const { code, stderr } = await minds(['dev', '--port', '0', '--data', dataFolder]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/format 2 .* Upgrade tokenminds/)]);
  expect(contents()).toEqual(before);
});
