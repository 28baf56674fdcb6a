import { sum } from '../money.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import type { Move } from './intent.ts';
import type { Outflow, Treasury } from './treasury.ts';

export const WEEK_MS = 7 * DAY_MS;

export function outflowOf(
  { action, amount }: Pick<Move, 'action'> & { amount: bigint },
  at: number,
): Outflow {
  return {
    at,
    lamports: action === 'burn' ? 0n : amount,
    payLamports: action === 'pay' ? amount : 0n,
    tokens: action === 'burn' ? amount : 0n,
  };
}

export function totalOf(outflows: readonly Outflow[], at: number): Outflow {
  const total = (field: Exclude<keyof Outflow, 'at'>): bigint =>
    sum(outflows.map((outflow) => outflow[field]));
  return {
    at,
    lamports: total('lamports'),
    payLamports: total('payLamports'),
    tokens: total('tokens'),
  };
}

/** Each payee has a cooldown of its own. */
export function cooldownKey(move: { action: Move['action']; payee?: { address: string } }): string {
  return move.payee ? `${move.action} ${move.payee.address}` : move.action;
}

/**
 * Counts `amount` of a mind's move toward its caps and cooldown. One hour's moves share a row,
 * dated by the last of them, so the list is bounded and errs on the safe side.
 */
export function withOutflow(books: Treasury, move: Move, amount: bigint, now: number): Treasury {
  const isThisHour = ({ at }: Outflow): boolean =>
    Math.floor(at / HOUR_MS) === Math.floor(now / HOUR_MS);
  const earlier = books.outflows.filter(
    (outflow) => outflow.at > now - WEEK_MS && !isThisHour(outflow),
  );
  const thisHour = totalOf(
    [...books.outflows.filter(isThisHour), outflowOf({ action: move.action, amount }, now)],
    now,
  );
  const lastMoves = Object.entries(books.lastMoves).filter(([, at]) => at > now - WEEK_MS);
  return {
    ...books,
    outflows: [...earlier, thisHour],
    lastMoves: Object.fromEntries([...lastMoves, [cooldownKey(move), now]]),
  };
}
