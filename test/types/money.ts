import type { Move } from '../../functions/core/books/intent.ts';
import type { Lamports, NanoUsd } from '../../functions/core/money.ts';
import type { Approved } from '../../functions/core/policy/judge.ts';

declare const amount: Lamports;
declare const move: Move;

// @ts-expect-error Units do not mix.
amount satisfies NanoUsd;
// @ts-expect-error Arithmetic has to come back through the check for a negative amount.
(amount - amount) satisfies Lamports;
// @ts-expect-error Only policy approves a move, and settle signs nothing else.
move satisfies Approved;
