import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

// A data set is a `.minds` folder as text: its files as they are, and LevelDB's pairs, one a line.

const dynalite = createRequire(import.meta.url)('dynalite/db');
const FILES = ['chain.ndjson', 'schedules.json', 'secrets.json'];

export const SEED = 'A test seed that is known to all and must never hold real money.';

export async function withLevelDb(dataFolder, work) {
  const { db } = dynalite.create({ path: join(dataFolder, 'tables') });
  await db.open();
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}

export async function pack(dataFolder, setFolder) {
  const pairs = await withLevelDb(dataFolder, (db) => db.iterator().all());
  const lines = pairs.map((pair) => `${JSON.stringify(pair)}\n`);
  writeFileSync(join(setFolder, 'tables.ndjson'), lines.join(''));
  for (const file of FILES) copyFileSync(join(dataFolder, file), join(setFolder, file));
}

export const pairsOf = (setFolder) =>
  readFileSync(join(setFolder, 'tables.ndjson'), 'utf8').trim().split('\n').map(JSON.parse);

export const factsOf = (setFolder) =>
  JSON.parse(readFileSync(join(setFolder, 'facts.json'), 'utf8'));

/** The folder as it was left, with its clock where it stopped. */
export async function unpack(setFolder, dataFolder) {
  const puts = pairsOf(setFolder).map(([key, value]) => ({ type: 'put', key, value }));
  await withLevelDb(dataFolder, (db) => db.batch(puts));
  for (const file of FILES) copyFileSync(join(setFolder, file), join(dataFolder, file));
  writeFileSync(join(dataFolder, 'clock.json'), String(factsOf(setFolder).stoppedAt - Date.now()));
}
