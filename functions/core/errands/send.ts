import type { Address } from '@solana/kit';
import type { Dispatch } from '../lambda/jobs.ts';
import { nanoUsd } from '../money.ts';
import { PURSE, type OpenErrand, type Purse } from '../purse/purse.ts';
import type { Transaction } from '../store/transaction.ts';
import { errandKey, errandsOf, type Errand } from './errand.ts';
import { workerOf } from './modes.ts';

const MOST_UNDER_WAY = 5;
const MOST_UNREAD = 20;

export type ErrandRequest = Omit<Errand, 'number' | 'at'>;

/** How many more errands a mind may have out. */
export function errandRoom({ errands }: Purse): number {
  const underWay = errands.filter(({ reportedAt }) => reportedAt === undefined).length;
  return Math.min(MOST_UNDER_WAY - underWay, MOST_UNREAD - errands.length);
}

/** Stores the question, and counts it in the lane, where wake finds it if its message is lost. */
export async function addErrand(
  transaction: Transaction,
  request: ErrandRequest,
  at: number,
): Promise<number> {
  const purse = await transaction.read(PURSE);
  const number = purse.errandsSent + 1;
  const open = {
    number,
    mode: request.mode,
    checks: request.checks,
    runs: 0,
    crashes: 0,
    failures: 0,
    calls: 0,
    spentNanoUsd: nanoUsd(0n),
  };
  transaction.write(PURSE, { ...purse, errandsSent: number, errands: [...purse.errands, open] });
  transaction.append(errandsOf(workerOf(request.mode)), errandKey(number), {
    ...request,
    number,
    at,
  });
  return number;
}

export function errandDispatch(
  mint: Address,
  { number, mode }: Pick<OpenErrand, 'number' | 'mode'>,
): Dispatch {
  return { queue: workerOf(mode), job: { job: 'errand', mint, errand: number } };
}

/** Errands with no report that nobody is running, and that wait for nothing. */
export function errandsDue(mint: Address, { errands }: Purse, now: number): Dispatch[] {
  return errands
    .filter(
      ({ reportedAt, leaseUntil = 0, waitsUntil = 0 }) =>
        reportedAt === undefined && Math.max(leaseUntil, waitsUntil) <= now,
    )
    .map((errand) => errandDispatch(mint, errand));
}

/** Beliefs are checked one at a time. */
export const hasRoomForCheck = (purse: Purse): boolean =>
  errandRoom(purse) > 0 && !purse.errands.some(({ checks }) => checks);
