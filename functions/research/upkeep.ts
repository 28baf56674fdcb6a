import type { UpkeepJob } from '../core/lambda/jobs.ts';
import { report } from '../core/lambda/telemetry.ts';
import { LAUNCH_RECORD } from '../core/mind/launch-record.ts';
import { isWoundDown } from '../core/mind/state.ts';
import { readTerms } from '../core/mind/terms.ts';
import type { OpenRouter } from '../core/openrouter/client.ts';
import { chargeHold } from '../core/purse/charge.ts';
import { PURSE, tickId, type Hold, type Zone } from '../core/purse/purse.ts';
import { holdsToSettle, isOverdue } from '../core/purse/unknown-costs.ts';
import { writePurseInPublic } from '../core/record/vitals.ts';
import { publishResearchRevocations } from '../core/record/withdrawal.ts';
import type { Store } from '../core/store/store.ts';
import { checkStalestBelief } from './check-beliefs.ts';

/** Has a stale belief checked, settles unknown costs, and looks for a halted mind's model. It calls no model. */
export async function keepUp(
  store: Store,
  openRouter: OpenRouter | undefined,
  job: UpkeepJob,
): Promise<'done'> {
  if (job.beliefs) await checkStalestBelief(store);
  const [{ model }, before] = await Promise.all([store.read(LAUNCH_RECORD), store.read(PURSE)]);
  const holds = job.zones.flatMap((zone) =>
    holdsToSettle(before, zone, Date.now()).map((hold) => ({ zone, hold })),
  );
  await Promise.all(holds.map(({ zone, hold }) => settleHold(store, openRouter, zone, hold)));

  const hasReturned = job.probe && (await openRouter?.modelStatus(model.id)) === 'live';
  await store.transact(async (transaction) => {
    const [purse, terms] = await Promise.all([transaction.read(PURSE), readTerms(transaction)]);
    const now = Date.now();
    const after = {
      ...purse,
      upkeptAt: now,
      ...(job.probe && { probedAt: now }),
      ...(hasReturned &&
        !isWoundDown(terms, purse, now) && { haltedAt: undefined, probedAt: undefined }),
    };
    writePurseInPublic(transaction, 'research', after, now);
    await publishResearchRevocations(transaction);
  });
  return 'done';
}

async function settleHold(
  store: Store,
  openRouter: OpenRouter | undefined,
  zone: Zone,
  hold: Hold,
): Promise<void> {
  const found = hold.generationId
    ? await openRouter?.generationCost(hold.generationId)
    : 'unrecorded';
  // A lookup that failed may succeed later, however late.
  if (found === undefined || (found === 'unrecorded' && !isOverdue(hold, Date.now()))) return;
  const cost = found === 'unrecorded' ? 'unknowable' : found;
  await chargeHold(store, { zone, hold, cost, writer: 'research' });
  if (cost === 'unknowable')
    report('EstimatedCosts', { tick: tickId(zone, hold.tick), call: hold.call });
}
