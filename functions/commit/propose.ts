import { trusted, type Trusted } from '../core/memory/trusted.ts';
import { largestAmount } from '../core/policy/headroom.ts';
import { judge, type Proposal } from '../core/policy/judge.ts';
import { amountWords, describeMove, refusalStep } from '../core/policy/wording.ts';
import type { ToolResult } from '../core/thinking/tool.ts';
import { standingNow, type CommitDesk } from './desk.ts';

/** Puts a move to policy. It becomes a DECISION in the platform's words, or one DOUBT with every code hit. */
export function propose(desk: CommitDesk, asked: Proposal, moreMoves = false): ToolResult<Trusted> {
  const standing = standingNow(desk);
  const { tokenDecimals } = standing.books;
  const verdict = judge(
    asked,
    desk.steps.some(({ kind, about }) => kind === 'PLAN' && !about),
    standing,
  );

  if ('approved' in verdict) {
    const decision = trusted`Decided to ${describeMove(verdict.approved, tokenDecimals)}.`;
    desk.moves.push({ move: verdict.approved, decision });
    desk.steps.push({ kind: 'DECISION', by: 'platform', text: decision });
    return {
      next: moreMoves ? 'ok' : 'last',
      text: trusted`${decision} It will be sent when this tick ends: do not ask again.`,
    };
  }

  const { action } = asked;
  const step = refusalStep(asked, verdict.refused, tokenDecimals);
  const key = [action, ...verdict.refused].join();
  // Within one reply, the model has had no chance to learn from the first.
  const isRepeat = desk.refusals.some(
    (earlier) => earlier.key === key && earlier.answer < desk.answers,
  );
  desk.refusals.push({ step, key, answer: desk.answers });
  desk.steps.push(step);
  const room = amountWords({ action, amount: largestAmount(action, standing) }, tokenDecimals);
  return {
    next: isRepeat ? 'stop' : 'mend',
    text: trusted`${step.text} The caps allow at most ${room} for this now.`,
  };
}
