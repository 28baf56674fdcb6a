import { hasRecordings } from '../../support/recordings.ts';
import { HOUR, START } from './clock.ts';
import { randomFor } from './random.ts';

/** Each fault, and its usual odds at a chance to strike. */
export const FAULTS = {
  'crash before a call': 0.0005,
  'crash after a call': 0.0005,
  'function outlives its lease': 0.0005,
  'slow call': 0.003,
  'write lands and reports a timeout': 0.005,
  'write reports a timeout and lands later': 0.004,
  'call to AWS fails': 0.0004,
  throttling: 0.0006,
  TransactionConflict: 0.01,
  'short page': 0.1,
  'empty page': 0.1,
  'message duplicated': 0.04,
  'message delayed': 0.03,
  'message lost': 0.03,
  'RPC node lags': 0.05,
  'RPC node fails': 0.03,
  'RPC outage': 0.01,
  'RPC node keeps little history': 0.02,
  'transaction dropped': 0.1,
  'transaction late': 0.15,
  'trade ahead of a transaction': 0.15,
  'stale price': 0.02,
  'recorded OpenRouter failure': 0.03,
  'model call cut off': 0.02,
  'cost left out or over its hold': 0.02,
  'reply from another model or the web': 0.01,
  'OpenRouter outage': 0.012,
  'model vanishes and returns': 0.015,
  'greedy model': 0.04,
  'looping model': 0.015,
  'nonsense from the model': 0.04,
  'keeper pauses': 0.003,
  'keeper revokes': 0.004,
  'keeper changes limits': 0.003,
};

/**
 * Twins must meet the same luck on COMMIT's side. These would let RESEARCH shift it by timing
 * alone, or, for a halt, by design.
 */
const NOT_FOR_TWINS = /outlives|slow|lands later|Conflict|lags|vanishes/;

export const LEFT_OUT = hasRecordings ? [] : ['recorded OpenRouter failure'];

/** Every third seed is harsh. The others are mild, so that long chains of work get through between faults. */
const HARSH_STORMS = [
  { hours: 14, wakeEvery: ['5m'], force: 1 },
  { hours: 110, wakeEvery: ['30m', '60m'], force: 1 },
  { hours: 50, wakeEvery: ['15m', '30m'], force: 1 },
];
const MILD_STORM = { hours: 16, wakeEvery: ['5m'], force: 0.15 };

/** All that a seed decides beforehand. Each leaves some faults out, so that none can hide another. */
export function planOf({ seed, twin, minds = 8, stressed = {} }) {
  const random = randomFor(seed, 'plan');
  const { hours, wakeEvery, force } =
    seed % 3 ? MILD_STORM : HARSH_STORMS[(seed / 3) % HARSH_STORMS.length];
  const odds = Object.entries(FAULTS).map(([fault, usual]) => {
    const scale = random.pick([0, 0.2, 0.5, 1, 2]);
    const isOff = LEFT_OUT.includes(fault) || (twin && NOT_FOR_TWINS.test(fault));
    return [fault, isOff ? 0 : (stressed[fault] ?? usual * scale * force)];
  });
  return {
    seed,
    twin,
    minds,
    wakeEvery,
    hours,
    calmAt: START + hours * HOUR,
    odds: Object.fromEntries(odds),
  };
}
