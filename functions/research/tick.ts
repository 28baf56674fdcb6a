import { addErrand, errandRoom } from '../core/errands/send.ts';
import { changeBeliefs, MOST_BELIEFS } from '../core/memory/beliefs.ts';
import { RESEARCH_GENOME } from '../core/memory/genome.ts';
import { TICK_LETTERS } from '../core/memory/inbox.ts';
import { untrustedShelfOf } from '../core/memory/memory.ts';
import { fingerprint } from '../core/memory/words.ts';
import {
  allRevocations,
  MOST_REVOCATIONS,
  REVOKED_BY_RESEARCH,
} from '../core/provenance/revocations.ts';
import { hashOf } from '../core/provenance/sources.ts';
import { PURSE } from '../core/purse/purse.ts';
import { DIARY } from '../core/record/diary.ts';
import type { Step } from '../core/record/step.ts';
import { publishTick, type TickRecord } from '../core/record/tick-record.ts';
import { publishResearchRevocations } from '../core/record/withdrawal.ts';
import { idKey } from '../core/store/id-key.ts';
import type { Transaction } from '../core/store/transaction.ts';
import { isCutShort, type Ending } from '../core/thinking/ending.ts';
import type { TickKind } from '../core/thinking/tick-kind.ts';
import { openResearch } from './context.ts';
import type { ResearchDesk } from './desk.ts';
import { RESEARCH_TOOLS } from './tools.ts';
import { POSTED, revocationsOf } from './writing-tools.ts';

export function researchWith(fetcher: ResearchDesk['fetcher']): TickKind<'research', ResearchDesk> {
  const open = (start: Parameters<typeof openResearch>[0]): ReturnType<typeof openResearch> =>
    openResearch(start, fetcher);
  return {
    zone: 'research',
    tools: RESEARCH_TOOLS,
    memoryShelf: untrustedShelfOf,
    genome: RESEARCH_GENOME,
    revocations: allRevocations,
    open,
    close: closeResearch,
  };
}

async function closeResearch(
  transaction: Transaction,
  desk: ResearchDesk,
  draft: TickRecord,
  ending: Ending,
): Promise<TickRecord> {
  const before = await transaction.read(PURSE);
  const wasRead = isCutShort(ending) ? [] : desk.reportsShown;
  const purse = {
    ...before,
    errands: before.errands.filter(({ number }) => !wasRead.includes(number)),
  };
  transaction.write(PURSE, purse);
  const sent = desk.errands.slice(0, Math.max(0, errandRoom(purse)));
  for (const errand of sent)
    await addErrand(transaction, { ...errand, askedBy: `tick:${draft.id}` }, draft.at);

  const { beliefs, letters, post, decision } = desk;
  if (beliefs.length > 0)
    await changeBeliefs(transaction, (earlier) => [...earlier, ...beliefs].slice(-MOST_BELIEFS));
  for (const letter of letters) transaction.append(TICK_LETTERS, idKey(letter.id), letter);
  await revoke(transaction, revocationsOf(letters), draft.at);
  if (post) {
    transaction.append(DIARY, idKey(post.id), post);
    transaction.append(POSTED, fingerprint(post.text), {});
  }

  const conclusion: Step[] = decision ? [{ kind: 'DECISION', by: 'model', text: decision }] : [];
  const record = {
    ...draft,
    steps: [...draft.steps, ...conclusion],
    errands: sent.length,
    posts: post ? 1 : 0,
    letters: letters.length,
  };
  publishTick(transaction, 'research', record);
  return record;
}

async function revoke(
  transaction: Transaction,
  sources: readonly string[],
  at: number,
): Promise<void> {
  if (sources.length === 0) return;
  const earlier = Object.entries((await transaction.find(REVOKED_BY_RESEARCH))?.revoked ?? {});
  const all = [...earlier, ...sources.map((source) => [hashOf(source), at] as const)];
  transaction.write(REVOKED_BY_RESEARCH, {
    revoked: Object.fromEntries(all.slice(0, MOST_REVOCATIONS)),
  });
  await publishResearchRevocations(transaction);
}
