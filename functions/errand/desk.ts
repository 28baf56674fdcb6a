import type { Errand, Report, Round } from '../core/errands/errand.ts';
import type { Lineage } from '../core/provenance/lineage.ts';
import type { Store } from '../core/store/store.ts';
import type { ToolTable } from '../core/thinking/tool.ts';

/** One run of an errand. A later run of the same errand fences this one out. */
export interface Run {
  store: Store;
  errand: Errand;
  runs: number;
  failures: number;
  deadline: number;
}

export interface ErrandDesk extends Run {
  answers: number;
  lineage: Lineage;
  /** The steps that are stored. */
  rounds: Round[];
  report?: Report;
}

/** Tools, what the worker is told of them, and the child processes behind them. */
export interface OpenKit extends AsyncDisposable {
  tools: ToolTable<'research', unknown>;
  guidance: string;
}
export type Kit = (desk: ErrandDesk) => Promise<OpenKit>;
