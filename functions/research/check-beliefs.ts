import { addErrand, hasRoomForCheck } from '../core/errands/send.ts';
import { BELIEFS, changeBeliefs } from '../core/memory/beliefs.ts';
import { findUntrusted, stateOf } from '../core/memory/memory.ts';
import { nanoUsd } from '../core/money.ts';
import { allRevocations } from '../core/provenance/revocations.ts';
import { PURSE } from '../core/purse/purse.ts';
import type { Store } from '../core/store/store.ts';
import { DAY_MS } from '../core/time.ts';

/**
 * Sends a free errand to check the stalest belief. One that is corrected or revoked is only put
 * off, since revoking its correction or restoring its source would make it live again.
 */
export async function checkStalestBelief(store: Store): Promise<void> {
  const revoked = await allRevocations(store);
  await store.transact(async (transaction) => {
    const [stored, purse] = await Promise.all([transaction.find(BELIEFS), transaction.read(PURSE)]);
    if (!hasRoomForCheck(purse)) return;
    const now = Date.now();
    const lookedAt = new Set<string>();

    for (const { id, url } of (stored?.beliefs ?? [])
      .filter(({ dueAt }) => dueAt <= now)
      .toSorted((a, b) => a.dueAt - b.dueAt)) {
      lookedAt.add(id);
      const memory = await findUntrusted(store, id);
      if (!memory || stateOf(memory, revoked) !== 'live' || revoked.has(`page:${url}`)) continue;
      const question = `Is this still true? ${JSON.stringify(memory.text)} Check it at ${url} and give "still_true" in your report.`;
      const provenance = {
        sources: memory.sources,
        parents: [`memory:${id}`],
        wideSince: memory.wideSince,
      };
      await addErrand(
        transaction,
        {
          mode: 'browse',
          question,
          budgetNanoUsd: nanoUsd(0n),
          askedBy: 'upkeep',
          checks: id,
          ...provenance,
        },
        now,
      );
      break;
    }
    // A check that settles nothing is tried again tomorrow.
    await changeBeliefs(transaction, (beliefs) =>
      beliefs.map((belief) =>
        lookedAt.has(belief.id) ? { ...belief, dueAt: now + DAY_MS } : belief,
      ),
    );
  });
}
