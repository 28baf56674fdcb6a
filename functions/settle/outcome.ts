import { hasBegun, type Intent, type Move } from '../core/books/intent.ts';
import { trusted, type Trusted } from '../core/memory/trusted.ts';
import { sol, tokens, usd } from '../core/memory/wording.ts';
import type { RefusalCode } from '../core/policy/codes.ts';
import { describeMove, refusalStep } from '../core/policy/wording.ts';
import type { TrustedStep } from '../core/record/step.ts';

export type End =
  | { how: 'done'; signature?: string; creditNanoUsd?: bigint }
  | { how: 'failed'; signature: string }
  | { how: 'never_landed' }
  | { how: 'refused'; codes: RefusalCode[] };

/** How a move ended, in the platform's words. */
export function outcomeStep(intent: Intent, end: End, decimals: number): TrustedStep | undefined {
  const { move, done } = intent;
  if (move.action === 'claim' || move.action === 'purse_share') return undefined;
  if (end.how === 'done') {
    const costs = done.costs > 0n ? trusted`, for ${sol(done.costs)} in fees and rent` : trusted``;
    const text =
      end.creditNanoUsd === undefined
        ? trusted`${doneWords(intent, move, decimals)}, final on the chain${costs}.`
        : trusted`Put ${sol(move.amount)} into thinking, which gave the purse ${usd(end.creditNanoUsd)}.`;
    return { kind: 'OBSERVATION', by: 'platform', text, signature: end.signature };
  }

  const soFar = hasBegun(intent)
    ? trusted`It got this far: ${doneWords(intent, move.action === 'buy_back' ? { ...move, burn: false } : move, decimals)}.`
    : trusted`Nothing was moved.`;
  if (end.how === 'refused') {
    const step = refusalStep(move, end.codes, decimals);
    return hasBegun(intent) ? { ...step, text: trusted`${step.text} ${soFar}` } : step;
  }
  const what =
    end.how === 'failed'
      ? trusted`failed on the chain, at a cost of ${sol(done.costs)}`
      : trusted`never reached the chain`;
  const text = trusted`The move to ${describeMove(move, decimals)} ${what}. ${soFar}`;
  return {
    kind: 'DOUBT',
    by: 'platform',
    text,
    signature: end.how === 'failed' ? end.signature : undefined,
  };
}

function doneWords({ done }: Intent, move: Move, decimals: number): Trusted {
  switch (move.action) {
    case 'pay':
      return trusted`Paid ${sol(done.lamports)} to ${move.payee.name}`;
    case 'buy_back':
      return trusted`Bought ${tokens(done.tokens, decimals)} for ${sol(done.lamports)} and ${move.burn ? trusted`burned` : trusted`kept`} them`;
    case 'burn':
      return trusted`Burned ${tokens(move.amount, decimals)}`;
    default:
      return trusted`Shared ${sol(done.lamports)} among ${done.recipients} ${done.recipients === 1 ? trusted`holder` : trusted`holders`}`;
  }
}
