import type { Move } from '../books/intent.ts';
import type { Payee } from '../mind/terms.ts';
import type { Lamports } from '../money.ts';
import type { RefusalCode } from './codes.ts';
import { headroom, type Cap, type Standing } from './headroom.ts';

const DUST_LAMPORTS = 1_000_000n;

declare const approval: unique symbol;
/** Only `judge` makes one. */
export type Approved = Move & { readonly [approval]: true };

/** A move as it was asked for. What could not be read or found is undefined. */
export interface Proposal {
  action: 'pay';
  payee: Payee | undefined;
  amountLamports: Lamports | undefined;
  planned: boolean;
}

export type Verdict = { approved: Approved } | { refused: RefusalCode[] };

/** Runs every rule, so that one refusal names all that is wrong. */
export function judge(proposal: Proposal, standing: Standing): Verdict {
  const { action, payee, amountLamports: amount } = proposal;
  const { limits, books, ahead } = standing;
  const room = headroom(standing);
  const exceeds = (cap: Cap): boolean => amount !== undefined && amount > room[cap];

  const broken: Record<Exclude<RefusalCode, 'simulation_failed'>, boolean> = {
    mind_not_awake: standing.stopped,
    no_plan: !proposal.planned,
    unknown_payee: !limits.payees.some(
      ({ name, address }) => name === payee?.name && address === payee.address,
    ),
    bad_amount: !amount,
    dust: !!amount && amount < DUST_LAMPORTS,
    insufficient_funds: exceeds('insufficient_funds'),
    reserve: exceeds('reserve'),
    move_cap: exceeds('move_cap'),
    daily_cap: exceeds('daily_cap'),
    weekly_pay_cap: exceeds('weekly_pay_cap'),
    moves_per_tick: ahead.length >= limits.movesPerTick,
    repeated_move: ahead.some(
      (move) => move.payee.name === payee?.name && move.amountLamports === amount,
    ),
    books_disagree: books.shortfallLamports > 0n,
  };
  const refused = (Object.keys(broken) as (keyof typeof broken)[]).filter((code) => broken[code]);
  return refused.length > 0
    ? { refused }
    : { approved: { action, payee, amountLamports: amount } as Approved };
}
