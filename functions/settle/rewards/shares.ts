import { least, sum } from '../../core/money.ts';
import type { Holdings } from './holdings.ts';

/** What each owner held at both times, so that buying just before a reward earns nothing. */
export function heldThroughout(earlier: Holdings, current: Holdings): Holdings {
  const both = [...current].map(
    ([owner, amount]) => [owner, least(amount, earlier.get(owner) ?? 0n)] as const,
  );
  return new Map(both.filter(([, amount]) => amount > 0n));
}

/** Pro rata in whole lamports that add up to `total`: the odd ones go to the largest remainders. */
export function shareOut(total: bigint, weights: Holdings): Holdings {
  const whole = sum([...weights.values()]);
  const rows = [...weights]
    .map(([owner, weight]) => ({
      owner,
      share: (total * weight) / whole,
      remainder: (total * weight) % whole,
    }))
    .toSorted((a, b) => Number(b.remainder - a.remainder) || (a.owner < b.owner ? -1 : 1));
  const odd = total - sum(rows.map(({ share }) => share));
  return new Map(rows.map(({ owner, share }, rank) => [owner, rank < odd ? share + 1n : share]));
}
