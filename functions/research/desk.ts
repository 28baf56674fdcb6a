import type { ErrandRequest } from '../core/errands/send.ts';
import type { Belief } from '../core/memory/beliefs.ts';
import type { Letter } from '../core/memory/inbox.ts';
import type { Post } from '../core/record/diary.ts';
import type { Desk } from '../core/thinking/desk.ts';
import type { WebDesk } from '../core/web/fetch-tool.ts';

export interface ResearchDesk extends Desk, WebDesk {
  /** The errands whose reports it was shown. */
  reportsShown: number[];
  errands: Omit<ErrandRequest, 'askedBy'>[];
  errandRoom: number;
  mostBudgetNanoUsd: bigint;
  recallsLeft: number;
  beliefs: Belief[];
  letters: Letter[];
  post?: Post;
  decision?: string;
}
