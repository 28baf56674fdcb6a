import type { ErrandRequest } from '../core/errands/send.ts';
import type { Store } from '../core/store/store.ts';
import type { Desk } from '../core/thinking/desk.ts';
import type { WebDesk } from '../core/web/fetch-tool.ts';

export interface ResearchDesk extends Desk, WebDesk {
  store: Store;
  /** The errands whose reports it was shown. */
  reportsShown: number[];
  errands: Omit<ErrandRequest, 'askedBy'>[];
  errandRoom: number;
  mostBudgetNanoUsd: bigint;
  decision?: string;
}
