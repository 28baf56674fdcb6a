import { createHash } from 'node:crypto';
import { newIntent, type Intent } from '../core/books/intent.ts';
import { TREASURY } from '../core/books/treasury.ts';
import { COMMIT_GENOME } from '../core/memory/genome.ts';
import { TRUSTED_MEMORY } from '../core/memory/memory.ts';
import { keepersRevocations } from '../core/provenance/revocations.ts';
import { OUTCOMES, withOutcomes } from '../core/record/outcomes.ts';
import type { Step } from '../core/record/step.ts';
import { publishTick, type TickRecord } from '../core/record/tick-record.ts';
import type { Transaction } from '../core/store/transaction.ts';
import type { Ending } from '../core/thinking/ending.ts';
import type { TickKind } from '../core/thinking/tick-kind.ts';
import { openCommit } from './context.ts';
import type { CommitDesk } from './desk.ts';
import { COMMIT_TOOLS } from './tools.ts';

const NO_MOVE: Step = { kind: 'DECISION', by: 'platform', text: 'Decided to move no money.' };

export const COMMIT: TickKind<'commit', CommitDesk> = {
  zone: 'commit',
  tools: COMMIT_TOOLS,
  memoryShelf: () => TRUSTED_MEMORY,
  genome: COMMIT_GENOME,
  revocations: keepersRevocations,
  open: openCommit,
  close: closeCommit,
};

async function closeCommit(
  transaction: Transaction,
  desk: CommitDesk,
  draft: TickRecord,
  ending: Ending,
): Promise<TickRecord> {
  const hasMoves = desk.moves.length > 0;
  const steps = hasMoves || ending.how !== 'finished' ? draft.steps : [...draft.steps, NO_MOVE];
  const record = { ...draft, steps, moves: desk.moves.length };

  if (hasMoves || desk.refusals.length > 0) {
    const outcomes = await transaction.find(OUTCOMES);
    const refusals = desk.refusals.map(({ step }) => step);
    transaction.write(OUTCOMES, {
      recent: withOutcomes(outcomes?.recent ?? [], refusals, record.at),
      unpublished: hasMoves ? record : outcomes?.unpublished,
    });
  }
  if (hasMoves) {
    const books = await transaction.read(TREASURY);
    transaction.write(TREASURY, {
      ...books,
      intents: [...books.intents, ...intentsOf(desk, record)],
    });
  } else {
    publishTick(transaction, 'commit', record);
  }
  return record;
}

function intentsOf({ moves }: CommitDesk, { id: tick, at }: TickRecord): Intent[] {
  return moves.map(({ move, decision }, index) =>
    newIntent({
      id: `${tick}-${index + 1}`,
      tick,
      approvedAt: at,
      move,
      reason: createHash('sha256').update(decision).digest('hex'),
    }),
  );
}
