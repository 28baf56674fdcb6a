import type { Treasury } from '../books/treasury.ts';
import type { StallReason } from '../purse/stalls.ts';
import { HOUR_MS } from '../time.ts';
import { STUCK_MOVE_HOURS, type Metric } from './metrics.ts';
import { report } from './telemetry.ts';

/** The stalls whose cause is the keeper's account, and so every mind's. */
const PLATFORM_STALLS: Partial<Record<StallReason, Metric>> = {
  outage: 'OpenRouterDown',
  bad_key: 'OpenRouterDown',
  no_credit: 'CreditLow',
};

export function reportStall(tick: string, reason: StallReason): void {
  report('Stalls', { tick, reason });
  const metric = PLATFORM_STALLS[reason];
  if (metric) report(metric, { tick, reason });
}

/** A move that a pause holds is not stuck, unless it is already signed. */
export function reportStuckMove({ intents }: Treasury, maySign: boolean, now: number): void {
  const stuck = intents.find(
    ({ approvedAt, attempt }) =>
      (maySign || attempt) && now - approvedAt > STUCK_MOVE_HOURS * HOUR_MS,
  );
  if (stuck) report('MovesStuck', { intent: stuck.id, signature: stuck.attempt?.signature });
}
