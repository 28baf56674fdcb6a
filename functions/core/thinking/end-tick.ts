import type { Revision } from '../memory/genome.ts';
import type { Memory } from '../memory/memory.ts';
import { nanoUsd } from '../money.ts';
import { assertLane, type Lease } from '../purse/lane.ts';
import { heldIn, PURSE, withAccount, type Zone } from '../purse/purse.ts';
import type { TickRecord } from '../record/tick-record.ts';
import { writePurseInPublic } from '../record/vitals.ts';
import { idKey } from '../store/id-key.ts';
import type { Desk } from './desk.ts';
import { accountAfter, endingSteps, isCutShort, type Ending } from './ending.ts';
import type { TickKind, TickStart } from './tick-kind.ts';
import type { TextIn } from './tool.ts';

export interface Thought<OwnDesk> {
  start: TickStart;
  lease: Lease;
  /** The count of news when the tick began. */
  news: number;
  desk: OwnDesk;
  ending: Ending;
}

/** Steps, memories, intents and completion, in one fenced transaction. */
export function endTick<InZone extends Zone, OwnDesk extends Desk>(
  kind: TickKind<InZone, OwnDesk>,
  { start, lease, news, desk, ending }: Thought<OwnDesk>,
): Promise<TickRecord> {
  return start.store.transact(async (transaction) => {
    const purse = await transaction.read(PURSE);
    assertLane(purse, lease);
    const account = purse[kind.zone];
    const { memories, retired, revision } = desk;
    const now = Date.now();

    // A model's words are as trusted as all that it was shown.
    for (const memory of memories)
      transaction.append(
        kind.memoryShelf(memory.id),
        idKey(memory.id),
        memory as Memory<TextIn<InZone>>,
      );
    for (const memory of retired)
      transaction.replace(
        kind.memoryShelf(memory.id),
        idKey(memory.id),
        memory as Memory<TextIn<InZone>>,
      );
    if (revision)
      transaction.append(kind.genome, idKey(revision.id), revision as Revision<TextIn<InZone>>);

    const draft: TickRecord = {
      id: desk.id,
      zone: kind.zone,
      at: now,
      reason: start.reason,
      steps: [...desk.steps, ...endingSteps(ending)],
      calls: account.openTick?.calls ?? 0,
      costNanoUsd: account.openTick?.spentNanoUsd ?? nanoUsd(0n),
      heldNanoUsd: heldIn(account.holds.filter((hold) => hold.tick === lease.tick)),
      memories: memories.length + retired.filter((memory) => !memory.retired?.replacedBy).length,
      moves: 0,
      errands: 0,
      posts: 0,
      letters: 0,
      revision,
      ...desk.lineage.current(),
    };
    const record = await kind.close(transaction, desk, draft, ending);

    // A tick that was cut short has not dealt with its notes, unless it moved money, which must not be asked for again.
    const hasDealt = record.moves > 0 || !isCutShort(ending);
    const newsSeen = ending.how === 'needless' ? account.newsSeen : news;
    const seen = hasDealt ? { notesSeen: desk.notesSeen, newsSeen } : undefined;
    const after = accountAfter(account, { ending, seen, record, now });
    const ended = {
      ...withAccount(await transaction.read(PURSE), kind.zone, after),
      lease: undefined,
      ...(ending.how === 'halted' && { haltedAt: now, probedAt: now }),
    };
    writePurseInPublic(transaction, kind.zone, ended, now);
    return record;
  });
}
