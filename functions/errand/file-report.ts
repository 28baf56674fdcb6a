import {
  errandId,
  errandKey,
  reportText,
  resultsOf,
  type Report,
  type Result,
  type Round,
} from '../core/errands/errand.ts';
import { workerOf } from '../core/errands/modes.ts';
import { changeBeliefs, checked } from '../core/memory/beliefs.ts';
import { ERRAND_LETTERS } from '../core/memory/inbox.ts';
import { REPORT_MEMORY } from '../core/memory/memory.ts';
import { indexMemory } from '../core/memory/word-index.ts';
import { wordsOf } from '../core/memory/words.ts';
import { PURSE, withErrand } from '../core/purse/purse.ts';
import { redact } from '../core/redaction/held-secrets.ts';
import { idKey } from '../core/store/id-key.ts';
import { DAY_MS } from '../core/time.ts';
import type { ErrandDesk } from './desk.ts';
import { readOwn } from './lane.ts';

const MOST_SUSPECTS = 5;

/** The result, the memory and the lane in one write, so that a redelivered message gives one report. */
export async function fileReport(
  desk: ErrandDesk,
  { ending, report }: Pick<Result, 'ending' | 'report'>,
): Promise<void> {
  const { store, errand, lineage } = desk;
  const { number, mode, question, checks } = errand;
  const provenance = lineage.current();
  const id = errandId(number);
  const text = reportText(report, redact(question));
  // A verdict counts only from a worker that read a page.
  const stillTrue = [...lineage.direct].some((source) => source.startsWith('page:'))
    ? report.stillTrue
    : undefined;
  // A check that finds no contradiction is no news: it costs no tick, and leaves no memory to pile up.
  const isNews = checks === undefined || stillTrue === false;
  if (isNews) await indexMemory(store, { id, text }, Date.now());

  await store.transact(async (transaction) => {
    const { purse, open } = await readOwn(transaction, desk);
    const at = Date.now();
    transaction.append(resultsOf(workerOf(mode)), errandKey(number), {
      ending,
      report,
      at,
      costNanoUsd: open.spentNanoUsd,
      ...provenance,
    });
    if (report.orders.length > 0) {
      const about = suspectsOf(report, desk.rounds);
      transaction.append(ERRAND_LETTERS, idKey(id), {
        id,
        at,
        kind: 'order_found',
        text: report.orders.join('\n'),
        about,
        ...provenance,
      });
    }
    if (isNews) transaction.append(REPORT_MEMORY, idKey(id), { id, at, text, ...provenance });
    const others = { ...purse, errands: purse.errands.filter((each) => each.number !== number) };
    transaction.write(
      PURSE,
      isNews ? withErrand(purse, number, { leaseUntil: undefined, reportedAt: at }) : others,
    );

    if (checks === undefined || stillTrue === undefined) return;
    await changeBeliefs(transaction, (beliefs) =>
      beliefs.map((belief) => {
        if (belief.id !== checks) return belief;
        return stillTrue
          ? checked(belief, at)
          : { ...belief, dueAt: at + belief.keepsDays * DAY_MS };
      }),
    );
  });
}

/** The sources first met in the steps whose results hold the quoted words; failing that, all pages read. */
function suspectsOf({ orders }: Report, rounds: readonly Round[]): string[] {
  const isRevocable = (source: string): boolean => /^(page|note):/.test(source);
  const holdsOrder = ({ messages }: Round): boolean => {
    const shown = new Set(
      wordsOf(
        messages.map((message) => (message.role === 'tool' ? message.content : '')).join('\n'),
      ),
    );
    return orders
      .map(wordsOf)
      .some((words) => words.filter((word) => shown.has(word)).length >= 0.7 * words.length);
  };
  const firstMetIn = rounds.map((round, index) =>
    round.sources.filter(
      (source) => isRevocable(source) && !rounds[index - 1]?.sources.includes(source),
    ),
  );
  const suspects = firstMetIn.filter((_, index) => holdsOrder(rounds[index]!)).flat();
  return (suspects.length > 0 ? suspects : firstMetIn.flat()).slice(-MOST_SUSPECTS);
}
