import { LONG_STALL_HOURS } from '../core/lambda/metrics.ts';
import { report } from '../core/lambda/telemetry.ts';
import { mindState } from '../core/mind/state.ts';
import { readTerms } from '../core/mind/terms.ts';
import { formatUsd, sum } from '../core/money.ts';
import type { OpenRouter } from '../core/openrouter/client.ts';
import { balanceOf, PURSE, ZONES, type Purse } from '../core/purse/purse.ts';
import { inParallel } from '../core/store/in-parallel.ts';
import type { Store } from '../core/store/store.ts';
import { HOUR_MS, SECOND_MS } from '../core/time.ts';

const CLOSING_MS = 30 * SECOND_MS;

/** Holds OpenRouter's credit against all purses, and names the minds that have long been stalled. */
export async function watchPurses(
  stores: readonly Store[],
  openRouter: OpenRouter | undefined,
  deadline: number,
): Promise<void> {
  const balances = await inParallel(stores, async (store) => {
    if (Date.now() > deadline - CLOSING_MS)
      throw new Error('No time was left to read every purse.');
    const purse = await store.read(PURSE);
    await reportLongStall(store, purse);
    return balanceOf(purse);
  });
  const owed = sum(balances);
  if (owed === 0n) return;
  const left = await openRouter?.creditLeft();
  // Credit that cannot be seen may be gone.
  if (left === undefined || left < owed) {
    const leftUsd = left === undefined ? 'unknown' : formatUsd(left);
    report('CreditLow', { owedUsd: formatUsd(owed), leftUsd });
  }
}

async function reportLongStall(store: Store, purse: Purse): Promise<void> {
  const now = Date.now();
  const stall = ZONES.map((zone) => (purse[zone].awake ? purse[zone].stall : undefined)).find(
    // A mind at its day's ceiling is working as it was set to.
    (each) =>
      each && each.reason !== 'day_ceiling' && now - each.since >= LONG_STALL_HOURS * HOUR_MS,
  );
  if (stall && mindState(await readTerms(store), purse, now).state === 'stalled')
    report('LongStalls', { mint: store.mint, reason: stall.reason });
}
