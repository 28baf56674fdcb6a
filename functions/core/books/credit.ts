import { divideUp } from '../../../catalog/decimal.ts';
import type { Thinking } from '../mind/terms.ts';
import { LAMPORTS_PER_SOL, lamports, most, nanoUsd, sum, WHOLE_BPS } from '../money.ts';
import type { Lamports, NanoUsd } from '../money.ts';
import { withCredit } from '../purse/pace.ts';
import { partOf, ZONES } from '../purse/purse.ts';
import { utcDay } from '../time.ts';
import { withBooks, withEntry, type Booking, type Stamp } from './booking.ts';
import type { Transfer } from './ledger.ts';
import type { SolPrice, Treasury } from './treasury.ts';

const CAP_DAYS = 30;
/** Buying OpenRouter credit costs the keeper 5.5%. */
const KEPT_BPS = 9_450n;
const SCALE = LAMPORTS_PER_SOL * BigInt(WHOLE_BPS);

export function creditFor(amount: Lamports, { nanoUsdPerSol }: SolPrice): NanoUsd {
  return nanoUsd((amount * nanoUsdPerSol * KEPT_BPS) / SCALE);
}

export function lamportsForCredit(credit: NanoUsd, { nanoUsdPerSol }: SolPrice): Lamports {
  return lamports(divideUp(credit * SCALE, nanoUsdPerSol * KEPT_BPS));
}

/** The most SOL whose credit is no more than `credit`. */
export function lamportsWithin(credit: bigint, { nanoUsdPerSol }: SolPrice): bigint {
  return (credit * SCALE) / (nanoUsdPerSol * KEPT_BPS);
}

/** A day that lies partly in the window counts whole, so no span of 30 days can exceed the cap. */
function recentCredits({ credits }: Treasury, now: number): Treasury['credits'] {
  return credits.filter(({ day }) => day >= utcDay(now) - CAP_DAYS);
}

/** Counted from what was credited, not what is left, so RESEARCH's spending cannot change COMMIT's income. */
export function creditRoom(books: Treasury, { dayNanoUsd }: Thinking, now: number): NanoUsd {
  const used = sum(recentCredits(books, now).map(({ amountNanoUsd }) => amountNanoUsd));
  return nanoUsd(most(0n, dayNanoUsd * BigInt(CAP_DAYS) - used));
}

/** Credit bought with the mind's own SOL, which counts toward the cap. */
export function creditPurse(
  booking: Booking,
  credit: NanoUsd,
  thinking: Thinking,
  { key, at, tick }: Stamp,
): Booking {
  const day = utcDay(at);
  const recent = recentCredits(booking.books, at);
  const earlierToday = recent.find((row) => row.day === day)?.amountNanoUsd ?? 0n;
  const credits = [
    ...recent.filter((row) => row.day !== day),
    { day, amountNanoUsd: nanoUsd(earlierToday + credit) },
  ];
  const after = withBooks(
    { ...booking, purse: withCredit(booking.purse, credit, thinking, at) },
    { credits },
  );
  return withEntry(
    after,
    'purse',
    { key: `${key}.credit`, at, tick, kind: 'credit' },
    creditTransfers('keeper_credit', credit),
  );
}

export function creditTransfers(
  from: 'keeper_credit' | 'keeper_gift',
  credit: NanoUsd,
): Transfer[] {
  return ZONES.map((zone) => ({ from, to: `${zone}_purse`, amount: partOf(credit, zone) }));
}
