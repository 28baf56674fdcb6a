import { errandId } from '../core/errands/errand.ts';
import { errandRoom } from '../core/errands/send.ts';
import { memoryKey, UNTRUSTED_MEMORY, type Memory } from '../core/memory/memory.ts';
import { fitting } from '../core/memory/recall.ts';
import { quoted } from '../core/memory/trusted.ts';
import { ago } from '../core/memory/wording.ts';
import { PURSE } from '../core/purse/purse.ts';
import { latestFigures } from '../core/record/figures.ts';
import { RESEARCH_BRAINSTEM } from '../core/thinking/brainstem.ts';
import { factsSection, notesSections, openDesk } from '../core/thinking/briefing.ts';
import { commonFacts } from '../core/thinking/facts.ts';
import type { Opening, TickStart } from '../core/thinking/tick-kind.ts';
import type { ResearchDesk } from './desk.ts';

const REPORTS_BUDGET_BYTES = 6_000;
const MOST_SOURCES_SHOWN = 3;
const FETCHES_A_TICK = 4;

/** All that RESEARCH is shown. */
export async function openResearch(
  start: TickStart<'research'>,
  fetcher: ResearchDesk['fetcher'],
): Promise<Opening<'research', ResearchDesk>> {
  const { store, notes, now } = start;
  const [figures, purse] = await Promise.all([latestFigures(store), store.read(PURSE)]);
  const facts = commonFacts(figures, start.account, start.reason, now);

  const reported = purse.errands.flatMap(({ number, reportedAt }) =>
    reportedAt === undefined ? [] : [{ number, at: reportedAt }],
  );
  const unread = await Promise.all(
    reported.map(async ({ number, at }) => ({
      number,
      ...(await store.get(UNTRUSTED_MEMORY, memoryKey({ at, id: errandId(number) }))),
    })),
  );
  // Those that do not fit stay unread, and bring another tick.
  const reports = fitting(unread, REPORTS_BUDGET_BYTES);
  const memories = start.memories.filter(({ id }) => !unread.some((report) => report.id === id));
  const underWay = purse.errands.length - reported.length;

  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [[`# ${heading}`, ...lines].join('\n')] : [];
  const line = ({ at, text }: Memory): string => `- ${ago(at, now)}: ${quoted(text)}`;
  const briefing = [
    ...section('Your memory (unchecked)', memories.map(line)),
    ...section(
      'New reports from your errands (unchecked)',
      reports.map((report) => `${line(report)}${pagesOf(report)}`),
    ),
    ...section('Errands', underWay > 0 ? [`${underWay} still under way. Do not ask again.`] : []),
    ...factsSection(facts),
    ...notesSections(notes, now),
  ];
  return {
    instructions: `${RESEARCH_BRAINSTEM}\n\n# Your persona\n${start.persona}`,
    briefing: briefing.join('\n\n'),
    desk: {
      ...openDesk(facts, notes, [...memories, ...reports]),
      store,
      fetcher,
      documents: new Map(),
      fetchesLeft: FETCHES_A_TICK,
      reportsShown: reports.map(({ number }) => number),
      errands: [],
      errandRoom: errandRoom(purse),
      mostBudgetNanoUsd: start.terms.thinking.tickNanoUsd,
    },
  };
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
