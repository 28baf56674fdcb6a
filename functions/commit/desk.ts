import type { Trusted } from '../core/memory/trusted.ts';
import type { Standing } from '../core/policy/headroom.ts';
import type { Approved } from '../core/policy/judge.ts';
import type { TrustedStep } from '../core/record/step.ts';
import type { Desk } from '../core/thinking/desk.ts';

export interface CommitDesk extends Desk {
  /** As at the tick's start. Settle judges each move again before it signs. */
  standing: Standing;
  moves: { move: Approved; decision: Trusted }[];
  /** Each with the number of the reply that earned it. */
  refusals: { step: TrustedStep; key: string; answer: number }[];
}

export function standingNow({ standing, moves }: CommitDesk): Standing {
  return { ...standing, ahead: [...standing.ahead, ...moves.map(({ move }) => move)] };
}
