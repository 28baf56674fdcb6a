import { publishedEntries, type Entry } from '../../../functions/core/books/ledger.ts';
import { formatSol, sum } from '../../../functions/core/money.ts';
import { publishedFeed } from '../../../functions/core/record/tick-record.ts';
import { findMind } from '../find-mind.ts';
import type { Platform } from '../platform.ts';
import { oneLine, styled } from '../terminal.ts';
import { errandWords, viewErrands } from '../views/errand.ts';
import { readStatus, stateWords } from '../views/status.ts';
import { feedWords } from '../views/tick.ts';

const ITEMS_AT_A_TIME = 8;
const ERRANDS_AT_A_TIME = 2;
const ENTRIES_AT_A_TIME = 40;

export type Narrate = (mint: string) => Promise<void>;

/** Tells what is new with a mind since `since`: fees claimed, a change of state, its feed and its errands. */
export function narrator(platform: Platform, since: number, say: (line: string) => void): Narrate {
  const known = new Map<string, { state: string; told: Set<string> }>();

  const tell: Narrate = async (mint) => {
    const { store, symbol } = await findMind(platform, mint);
    const [status, entries, feed, errands] = await Promise.all([
      readStatus(store, platform.now()),
      Array.fromAsync(publishedEntries(store, { last: ENTRIES_AT_A_TIME })),
      Array.fromAsync(publishedFeed(store, { last: ITEMS_AT_A_TIME })),
      Array.fromAsync(
        viewErrands(store, { last: ERRANDS_AT_A_TIME }, { now: platform.now(), withSteps: true }),
      ),
    ]);
    const name = styled('bold', oneLine(symbol));
    const claims = entries.filter(
      ({ at, kind, signature }) => at >= since && kind === 'income' && signature,
    );
    const items = [
      ...feed.filter(({ at }) => at >= since).map((item) => feedWords(symbol, item)),
      ...errands
        .filter(({ at, report }) => report && Date.parse(at) >= since)
        .map((errand) => errandWords(symbol, errand)),
    ];
    const before = known.get(mint);
    const state = `${status.state} ${status.reason}`;
    known.set(mint, { state, told: new Set([...claims.map(({ key }) => key), ...items]) });

    for (const claim of claims)
      if (!before?.told.has(claim.key))
        say(`${name} claimed ${totalSol(claim)} SOL of creator fees.`);
    if (state !== before?.state) {
      const money =
        status.state === 'asleep'
          ? ''
          : `, with $${status.purseUsd} to think with and ${status.treasurySol} SOL in its treasury`;
      say(`${name} is ${stateWords(status)}${money}.\n`);
    }
    for (const words of items) if (!before?.told.has(words)) say(words);
  };

  let lastTelling: Promise<void> = Promise.resolve();
  // It fails only when the platform is stopping.
  return (mint) => (lastTelling = lastTelling.then(() => tell(mint)).catch(() => undefined));
}

const totalSol = ({ transfers }: Entry): string =>
  formatSol(sum(transfers.map(({ amount }) => amount)));
