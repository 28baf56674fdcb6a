import { trusted, type Trusted } from '../core/memory/trusted.ts';
import { sol } from '../core/memory/wording.ts';
import { largestPayment } from '../core/policy/headroom.ts';
import { judge, type Proposal } from '../core/policy/judge.ts';
import { describeMove, refusalStep } from '../core/policy/wording.ts';
import type { ToolResult } from '../core/thinking/tool.ts';
import { standingNow, type CommitDesk } from './desk.ts';

/** Puts a move to policy. It becomes a DECISION in the platform's words, or one DOUBT with every code hit. */
export function propose(
  desk: CommitDesk,
  asked: Omit<Proposal, 'planned'>,
  moreMoves = false,
): ToolResult<Trusted> {
  const standing = standingNow(desk);
  const verdict = judge(
    { ...asked, planned: desk.steps.some(({ kind }) => kind === 'PLAN') },
    standing,
  );

  if ('approved' in verdict) {
    const decision = trusted`Decided to ${describeMove(verdict.approved)}.`;
    desk.moves.push({ move: verdict.approved, decision });
    desk.steps.push({ kind: 'DECISION', by: 'platform', text: decision });
    return {
      next: moreMoves ? 'ok' : 'last',
      text: trusted`${decision} It will be sent when this tick ends: do not ask again.`,
    };
  }

  const step = refusalStep(asked, verdict.refused);
  const isRepeat = desk.refusals.some(
    (earlier) =>
      earlier.answer < desk.answers && earlier.step.codes?.join() === verdict.refused.join(),
  );
  desk.refusals.push({ step, answer: desk.answers });
  desk.steps.push(step);
  return {
    next: isRepeat ? 'stop' : 'mend',
    text: trusted`${step.text} The limits allow a payment of at most ${sol(largestPayment(standing))} now.`,
  };
}
