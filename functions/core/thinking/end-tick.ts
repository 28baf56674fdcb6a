import { memoryKey, type Memory } from '../memory/memory.ts';
import { nanoUsd } from '../money.ts';
import { assertLane, type Lease } from '../purse/lane.ts';
import { heldIn, PURSE, tickId, withAccount, type Zone } from '../purse/purse.ts';
import type { TickRecord } from '../record/tick-record.ts';
import type { Desk } from './desk.ts';
import { accountAfter, endingSteps, isCutShort, type Ending } from './ending.ts';
import type { TickKind, TickStart } from './tick-kind.ts';
import type { TextIn } from './tool.ts';

export interface Thought<InZone extends Zone, OwnDesk> {
  start: TickStart<InZone>;
  lease: Lease;
  /** The count of news when the tick began. */
  news: number;
  desk: OwnDesk;
  ending: Ending;
}

/** Steps, memories, intents and completion, in one fenced transaction. */
export function endTick<InZone extends Zone, OwnDesk extends Desk>(
  kind: TickKind<InZone, OwnDesk>,
  { start, lease, news, desk, ending }: Thought<InZone, OwnDesk>,
): Promise<TickRecord> {
  return start.store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    assertLane(purse, lease);
    const account = purse[kind.zone];
    const id = tickId(kind.zone, lease.tick);
    const sources = [...desk.sources];
    const now = Date.now();

    for (const [index, text] of desk.memories.entries()) {
      // A model's words are as trusted as all that it was shown.
      const memory: Memory<TextIn<InZone>> = {
        id: `${id}.${index + 1}`,
        at: now,
        text: text as TextIn<InZone>,
        sources,
      };
      transaction.append(kind.memory, memoryKey(memory), memory);
    }
    const record = await kind.close(
      transaction,
      desk,
      {
        id,
        zone: kind.zone,
        at: now,
        reason: start.reason,
        steps: [...desk.steps, ...endingSteps(ending)],
        calls: account.openTick?.calls ?? 0,
        costNanoUsd: account.openTick?.spentNanoUsd ?? nanoUsd(0n),
        heldNanoUsd: heldIn(account.holds.filter((hold) => hold.tick === lease.tick)),
        memories: desk.memories.length,
        moves: 0,
        errands: 0,
        sources,
      },
      ending,
    );

    const notesSeen = start.notes.unread.at(-1)?.number ?? account.notesSeen;
    // A tick that was cut short has not dealt with its notes, unless it moved money, which must not be asked for again.
    const hasDealt = record.moves > 0 || !isCutShort(ending);
    const seen = hasDealt ? { notesSeen, newsSeen: news } : undefined;
    const changedSomething = record.moves + record.memories > 0;
    transaction.write(PURSE, {
      ...withAccount(
        await transaction.read(PURSE),
        kind.zone,
        accountAfter(account, { ending, seen, changedSomething, now }),
      ),
      lease: undefined,
      ...(ending.how === 'halted' && { haltedAt: now, probedAt: now }),
    });
    return record;
  });
}
