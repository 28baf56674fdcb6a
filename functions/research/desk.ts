import type { Store } from '../core/store/store.ts';
import type { Desk } from '../core/thinking/desk.ts';

export interface ResearchDesk extends Desk {
  store: Store;
  decision?: string;
}
