import { findModel } from '../../../catalog/read.ts';
import type { Progress } from '../lambda/queues.ts';
import { report } from '../lambda/telemetry.ts';
import { reportStall } from '../lambda/troubles.ts';
import { LAUNCH_RECORD } from '../mind/launch-record.ts';
import { readEffectiveTerms } from '../mind/platform-pause.ts';
import { isStopped } from '../mind/state.ts';
import { formatUsd } from '../money.ts';
import type { OpenRouter } from '../openrouter/client.ts';
import { holdsLane, LeaseLostError, takeLane, type Lease } from '../purse/lane.ts';
import { PURSE, tickId, type Zone } from '../purse/purse.ts';
import type { TickRecord } from '../record/tick-record.ts';
import type { Store } from '../store/store.ts';
import { converse } from './converse.ts';
import type { Desk } from './desk.ts';
import { endTick } from './end-tick.ts';
import type { Ending } from './ending.ts';
import { paidCall } from './paid-call.ts';
import { thriftOf } from './thrift.ts';
import type { TickKind } from './tick-kind.ts';

export interface TickRun {
  store: Store;
  openRouter: OpenRouter | undefined;
  tick: number;
  deadline: number;
}

/** Takes the lane, thinks, and ends the tick. A tick that has ended never runs again. */
export async function runTick<InZone extends Zone, OwnDesk extends Desk>(
  kind: TickKind<InZone, OwnDesk>,
  { store, openRouter, tick, deadline }: TickRun,
): Promise<Progress> {
  const { zone } = kind;
  const [record, terms] = await Promise.all([store.read(LAUNCH_RECORD), readEffectiveTerms(store)]);
  const taken = await store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    if (isStopped(terms, purse)) return 'stale';
    const lane = takeLane(purse, terms.thinking, { zone, tick, now: Date.now(), deadline });
    if (typeof lane !== 'string') transaction.write(PURSE, lane.purse);
    return lane;
  });
  if (taken === 'busy') return 'later';
  if (taken === 'stale' || !taken.lease) return 'done';

  const { purse, lease, openTick } = taken;
  try {
    const start = {
      id: tickId(zone, tick),
      store,
      persona: record.persona,
      terms,
      account: purse[zone],
      reason: openTick.reason,
      now: Date.now(),
      revoked: await kind.revocations(store),
    };
    const { instructions, briefing, desk, hasUnread } = await kind.open(start);
    const model = findModel(record.model.id) ?? record.model;
    const caller = { store, lease, openRouter, model, thrift: thriftOf(zone, model, start) };
    const reached = await converse<InZone, OwnDesk, Ending>({
      async ask(conversation) {
        if (!hasUnread && (start.reason === 'note' || start.reason === 'report'))
          return { ending: { how: 'needless' } };
        const read = desk.lineage.current();
        // Only a new revocation ends it, or a tick could be cut short at every wake.
        if (
          desk.answers > 0 &&
          !start.revoked.taints(read) &&
          (await kind.revocations(store)).taints(read)
        )
          return { ending: { how: 'tainted' } };
        return paidCall(caller, conversation);
      },
      tools: kind.tools,
      desk,
      opening: [
        { role: 'system', content: instructions },
        { role: 'user', content: briefing },
      ],
      hasActed: () => desk.steps.length > 0,
    });
    const ending = withBackOff(reached, desk);
    reportTick(await endTick(kind, { start, lease, news: purse.news, desk, ending }), ending);
    return 'done';
  } catch (error) {
    if (error instanceof LeaseLostError) return 'later';
    // If this fails too, the lease runs out by itself.
    await releaseLane(store, lease).catch(() => undefined);
    throw error;
  }
}

/** A tick that paid and got nowhere stalls. With no back-off, every wake would pay for another. */
function withBackOff(ending: Ending | { how: 'unanswered' }, desk: Desk): Ending {
  if (ending.how === 'unanswered') return { how: 'stalled', reason: 'no_answer' };
  return ending.how === 'ceiling' && desk.answers === 0
    ? { how: 'stalled', reason: 'interrupted' }
    : ending;
}

function releaseLane(store: Store, lease: Lease): Promise<void> {
  return store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    if (holdsLane(purse, lease)) transaction.write(PURSE, { ...purse, lease: undefined });
  });
}

function reportTick(
  { id: tick, calls, costNanoUsd, moves, memories }: TickRecord,
  ending: Ending,
): void {
  report('Ticks', {
    tick,
    calls,
    costUsd: formatUsd(costNanoUsd),
    moves,
    memories,
    ending: ending.how,
  });
  if (ending.how === 'stalled') reportStall(tick, ending.reason);
  if (ending.how === 'halted') report('Halts', { tick });
}
