import type { Revoked } from '../provenance/revocations.ts';
import type { TickRecord } from './tick-record.ts';

export const WITHDRAWN = '[Withdrawn: it derived from a source that has been revoked.]';

/** A tick as it may be shown. The model's words go; what the platform said of money and facts stays. */
export function asShown(tick: TickRecord, revoked: Revoked): TickRecord {
  if (!revoked.taints(tick)) return tick;
  const steps = tick.steps.map((step) =>
    step.by === 'model' ? { kind: step.kind, by: step.by, text: WITHDRAWN, withdrawn: true } : step,
  );
  return { ...tick, steps, revision: undefined };
}
