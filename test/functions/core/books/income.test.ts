import { expect, test } from 'vitest';
import { choresDue } from '../../../../functions/core/books/chores.ts';
import { bookIncome } from '../../../../functions/core/books/income.ts';
import { bookedLamports, emptyTreasury } from '../../../../functions/core/books/treasury.ts';
import {
  balanceOf,
  emptyPurse,
  partOf,
  withAccount,
} from '../../../../functions/core/purse/purse.ts';
import { DAY_MS } from '../../../../functions/core/time.ts';
import { seeded } from '../../../support/random.ts';
import { TERMS } from '../../../support/terms.ts';

const ONE = 1_000_000_000n;
const PRICE = { nanoUsdPerSol: 100n * ONE, at: 0 };
const empty = (purse = {}) => ({
  books: emptyTreasury(6),
  purse: { ...emptyPurse(), ...purse },
  entries: [],
});

function earn(booking, amount, { now = 0, ...view } = {}) {
  const walletLamports = bookedLamports(booking.books) + amount;
  return bookIncome(
    booking,
    { slot: 1n, walletLamports, tokens: 0n, price: PRICE, market: {}, ...view },
    TERMS,
    now,
  );
}

test("income is split 70 to 30, and a third of the share's worth less 5.5% is COMMIT's", () => {
  expect(earn(empty(), ONE)).toMatchObject({
    books: { treasuryLamports: 700_000_000n, owedToKeeperLamports: 300_000_000n },
    purse: {
      commit: { balanceNanoUsd: 9_450_000_000n, awake: true },
      research: { balanceNanoUsd: 18_900_000_000n },
    },
  });
});

test('without a fresh price the share waits in lamports, and waiting writes nothing', () => {
  const waiting = earn(empty(), ONE, { price: undefined });
  expect([waiting.books.unpricedLamports, balanceOf(waiting.purse)]).toEqual([300_000_000n, 0n]);
  expect(earn(waiting, 0n, { price: undefined })).toBe(waiting);
  expect(balanceOf(earn(waiting, 0n).purse)).toBe(28_350_000_000n);
});

test('while halted, all goes to the treasury', () => {
  expect(earn(empty({ haltedAt: 0 }), ONE).books).toMatchObject({
    treasuryLamports: ONE,
    owedToKeeperLamports: 0n,
  });
});

test("no lamport is lost, and no 30 days credit more than 30 days' ceiling", () => {
  const random = seeded(2);
  const credits = [];
  let [booking, total] = [empty(), 0n];
  for (let now = 0; now < 120 * DAY_MS; now += random(DAY_MS)) {
    const [amount, before] = [BigInt(random(10 ** random(11))), balanceOf(booking.purse)];
    booking = earn({ ...booking, entries: [] }, amount, {
      now,
      price: random(5) ? { nanoUsdPerSol: BigInt(1 + random(3e11)), at: now } : undefined,
    });
    total += amount;
    credits.push({ now, credit: balanceOf(booking.purse) - before });

    expect(bookedLamports(booking.books)).toBe(total);
    expect(
      credits
        .filter((each) => each.now >= now - 30 * DAY_MS)
        .reduce((all, each) => all + each.credit, 0n),
    ).toBeLessThanOrEqual(150n * ONE);
  }
  expect(balanceOf(booking.purse)).toBeGreaterThan(450n * ONE);
});

test('small fees are claimed to wake COMMIT, and never for RESEARCH, which outside text can drain', () => {
  const actionsWhenAsleep = (zone) => {
    const { purse } = earn(empty(), ONE);
    const asleep = withAccount(purse, zone, {
      awake: false,
      balanceNanoUsd: partOf(TERMS.thinking.wakeUpNanoUsd, zone) - 1n,
    });
    const market = { waitingLamports: 1_000_000n };
    const view = { slot: 1n, walletLamports: 0n, tokens: 0n, price: PRICE, market };
    return choresDue({ booking: empty(asleep), terms: TERMS, view, now: 0 }).map(
      ({ action }) => action,
    );
  };

  expect([actionsWhenAsleep('commit'), actionsWhenAsleep('research')]).toEqual([['claim'], []]);
});
