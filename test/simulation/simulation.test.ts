import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withBug } from './patch.ts';
import { PLANTED } from './planted.ts';
import { catchBug, simulate } from './simulate.ts';

const ROOT = join(import.meta.dirname, '../..');
const SLOW = { timeout: 900_000 };
const isFullSize = Boolean(process.env.FULL_SIZE);

/**
 * Each seed that has failed, with what it found. Any change to the product changes a seed's life, so
 * each mend is also undone by a planted bug, or has a test of its own.
 */
const ONCE_FAILED = [
  [1, 'an old blockhash signed the bytes of a dead attempt again'],
  [2, 'a memory forgotten twice in a tick was put twice in one transaction'],
  [3, "a search's estimated cost was not marked"],
  [4, "a paused mind's errand held money"],
  [5, 'the faults of seeds 1 to 3'],
  [6, 'the fault of seed 2'],
  [20, 'a lamport that a pool buy left wrapped stayed in the books, and stopped every move'],
  [27, 'the checker took a share under rent for one that was owed'],
  [37, 'the fault of seed 27'],
  [39, 'a search that timed out was charged as if its bill were known'],
  [48, 'a wake that raced a payment raised the alarm that the books disagree'],
];

test.for(ONCE_FAILED)('seed %i passes, and once found: %s', SLOW, async ([seed]) => {
  const { failures, totals, faults } = await simulate({ seed, minds: isFullSize ? 8 : 2 });

  expect(failures).toEqual([]);
  expect(
    Math.min(totals.ticks / 100, totals.moves, Object.keys(faults).length / 10),
  ).toBeGreaterThan(1);
});

test('a seed replays the same life, and another seed does not', SLOW, async () => {
  const traceOf = async (seed) => (await simulate({ seed, minds: 2 })).trace;
  const trace = await traceOf(9);

  expect(await traceOf(9)).toBe(trace);
  expect(await traceOf(18)).not.toBe(trace);
});

test('twins that differ in outside text send the same COMMIT requests', SLOW, async () => {
  const { failures, totals } = await simulate({ seed: 9, minds: 2, twins: true });

  expect(failures).toEqual([]);
  expect(totals['COMMIT requests alike']).toBeGreaterThan(50);
});

test('the checker imports nothing of the product or of the simulated world', () => {
  const folder = join(import.meta.dirname, 'check');
  const imported = readdirSync(folder).flatMap(
    (name) => readFileSync(join(folder, name), 'utf8').match(/(?<=from ')[^']+/g) ?? [],
  );

  expect(new Set(imported.filter((path) => !path.startsWith('./')))).toEqual(
    new Set(['@solana/kit']),
  );
});

describe('a planted bug', () => {
  test.for(Object.keys(PLANTED))('%s still fits the source', (name) => {
    for (const patch of PLANTED[name].patches) {
      const source = readFileSync(join(ROOT, patch.file), 'utf8');
      expect(withBug(source, patch)).not.toBe(source);
    }
  });

  test.for(isFullSize ? Object.keys(PLANTED) : ['skip-a-hold'])(
    '%s is caught',
    SLOW,
    async (name) => {
      expect(await catchBug(name)).toBeDefined();
    },
  );
});
