import type { Step } from '../record/step.ts';
import type { Facts } from './facts.ts';

/** What a tick works on. None of it is stored until the tick ends, and then all at once. */
export interface Desk {
  facts: Facts;
  /** The memories that it was shown. */
  recalled: readonly string[];
  /** All that has been in its context. */
  sources: Set<string>;
  /** Model calls answered so far. */
  answers: number;
  steps: Step[];
  memories: string[];
}
