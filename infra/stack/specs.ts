import type { Child } from './bundle-children.ts';
import type { FunctionName } from './permissions.ts';

interface Spec {
  /** Under `functions/`. */
  entry: string;
  minutes: number;
  memoryMb: number;
  /** Each may take 384 MB of its own. */
  children?: Child[];
}

/** Memory is billed while a function waits, so each has what docs/benchmarks.md shows it to need. */
export const SPECS: Record<FunctionName, Spec> = {
  wake: { entry: 'wake/handler.ts', minutes: 1, memoryMb: 192 },
  commit: { entry: 'commit/handler.ts', minutes: 5, memoryMb: 256 },
  research: { entry: 'research/handler.ts', minutes: 5, memoryMb: 768, children: ['page'] },
  // It lists every holder of a token.
  settle: { entry: 'settle/handler.ts', minutes: 5, memoryMb: 1_024 },
  site: { entry: 'site/handler.ts', minutes: 0.25, memoryMb: 1_024 },
  read: { entry: 'errand/read.ts', minutes: 12, memoryMb: 1_024, children: ['shell'] },
  browse: { entry: 'errand/browse.ts', minutes: 12, memoryMb: 768, children: ['page'] },
  write: { entry: 'errand/write.ts', minutes: 12, memoryMb: 1_280, children: ['shell', 'page'] },
};
