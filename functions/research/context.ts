import { errandId } from '../core/errands/errand.ts';
import { errandRoom } from '../core/errands/send.ts';
import { BELIEFS } from '../core/memory/beliefs.ts';
import { currentGenome, RESEARCH_GENOME } from '../core/memory/genome.ts';
import { findUntrusted, stateOf, type Memory } from '../core/memory/memory.ts';
import { notesToShow } from '../core/memory/notes.ts';
import { fitting } from '../core/memory/recall.ts';
import { quoted } from '../core/memory/trusted.ts';
import type { Revoked } from '../core/provenance/revocations.ts';
import { PURSE, type Purse } from '../core/purse/purse.ts';
import { latestFigures } from '../core/record/figures.ts';
import type { Store } from '../core/store/store.ts';
import { RESEARCH_BRAINSTEM } from '../core/thinking/brainstem.ts';
import { factsSection, notesSections, openDesk } from '../core/thinking/briefing.ts';
import { commonFacts } from '../core/thinking/facts.ts';
import type { Opening, TickStart } from '../core/thinking/tick-kind.ts';
import type { ResearchDesk } from './desk.ts';
import { memoryLine } from './memory-tools.ts';

const REPORTS_BUDGET_BYTES = 6_000;
const MOST_SOURCES_SHOWN = 3;
const FETCHES_A_TICK = 4;
const RECALLS_A_TICK = 4;

/**
 * All that RESEARCH is shown. No memory is among it unless it is new or contradicted: all that a
 * tick writes derives from all that it sees, so the rest waits to be recalled.
 */
export async function openResearch(
  start: TickStart,
  fetcher: ResearchDesk['fetcher'],
): Promise<Opening<'research', ResearchDesk>> {
  const { store, account, now, revoked } = start;
  const [figures, purse] = await Promise.all([latestFigures(store), store.read(PURSE)]);
  const [notes, genome, unread] = await Promise.all([
    notesToShow(store, account.notesSeen, 0, revoked),
    currentGenome(store, RESEARCH_GENOME, revoked),
    unreadReports(store, purse, revoked, now),
  ]);
  const facts = commonFacts(figures, account, start.reason, now);
  // Those that do not fit stay unread, and bring another tick.
  const reports = fitting(unread, REPORTS_BUDGET_BYTES);
  const underWay = purse.errands.length - unread.length;

  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [[`# ${heading}`, ...lines].join('\n')] : [];
  const briefing = [
    ...section('Your standing instructions, which you wrote', genome ? [quoted(genome.text)] : []),
    ...section(
      'New reports from your errands (unchecked)',
      reports.map(({ text }) => text).filter(Boolean),
    ),
    ...section('Errands', underWay > 0 ? [`${underWay} still under way. Do not ask again.`] : []),
    ...factsSection(facts),
    ...notesSections(notes, now),
  ];
  return {
    instructions: `${RESEARCH_BRAINSTEM}\n\n# Your persona\n${start.persona}`,
    briefing: briefing.join('\n\n'),
    hasUnread: notes.unread.length > 0 || reports.some(({ text }) => text),
    desk: {
      ...openDesk(start, {
        facts,
        notes,
        genome,
        memories: reports.flatMap(({ memories }) => memories),
      }),
      store,
      fetcher,
      documents: new Map(),
      fetchesLeft: FETCHES_A_TICK,
      recallsLeft: RECALLS_A_TICK,
      reportsShown: reports.map(({ number }) => number),
      errands: [],
      errandRoom: errandRoom(purse),
      mostBudgetNanoUsd: start.terms.thinking.tickNanoUsd,
      beliefs: [],
      letters: [],
    },
  };
}

/** A report that has been revoked has no text, and is only marked as read. */
function unreadReports(
  store: Store,
  { errands }: Purse,
  revoked: Revoked,
  now: number,
): Promise<{ number: number; text: string; memories: Memory[] }[]> {
  const live = async (id: string | undefined): Promise<Memory | undefined> => {
    const memory = id === undefined ? undefined : await findUntrusted(store, id);
    return memory && stateOf(memory, revoked) === 'live' ? memory : undefined;
  };
  const reported = errands.filter(({ reportedAt }) => reportedAt !== undefined);
  return Promise.all(
    reported.map(async ({ number, checks }) => {
      const [report, doubted] = await Promise.all([live(errandId(number)), live(checks)]);
      if (!report) return { number, text: '', memories: [] };
      const text = `${memoryLine(report, undefined, now)}${pagesOf(report)}`;
      if (!doubted) return { number, text, memories: [report] };
      const belief = (await store.find(BELIEFS))?.beliefs.find(({ id }) => id === doubted.id);
      const contradiction = `It contradicts this. If it is right, correct it with remember, and your standing instructions too if they rest on it:`;
      return {
        number,
        text: [text, contradiction, memoryLine(doubted, belief, now)].join('\n'),
        memories: [report, doubted],
      };
    }),
  );
}

/** The last pages that a worker read, so that the mind can check them. */
function pagesOf({ sources }: Memory): string {
  const pages = sources
    .filter((source) => source.startsWith('page:') && source.length <= 300)
    .slice(-MOST_SOURCES_SHOWN);
  return pages.length > 0
    ? ` Read: ${pages.map((page) => quoted(page.slice('page:'.length))).join(', ')}`
    : '';
}
