import { isMindsOwn } from '../core/books/intent.ts';
import { TREASURY } from '../core/books/treasury.ts';
import { COMMIT_GENOME, currentGenome } from '../core/memory/genome.ts';
import { notesToShow } from '../core/memory/notes.ts';
import { newestTrusted } from '../core/memory/recall.ts';
import { joinTrusted, literal, quoted, trusted, type Trusted } from '../core/memory/trusted.ts';
import { ago, percent, sol } from '../core/memory/wording.ts';
import type { Limits } from '../core/mind/terms.ts';
import { largestAmount, type Standing } from '../core/policy/headroom.ts';
import { judge } from '../core/policy/judge.ts';
import { amountWords } from '../core/policy/wording.ts';
import { OUTCOMES } from '../core/record/outcomes.ts';
import { COMMIT_BRAINSTEM } from '../core/thinking/brainstem.ts';
import { factsSection, notesSections, openDesk, section } from '../core/thinking/briefing.ts';
import { commonFacts } from '../core/thinking/facts.ts';
import type { Opening, TickStart } from '../core/thinking/tick-kind.ts';
import type { CommitDesk } from './desk.ts';

const EARLIER_NOTES = 3;

/** All that COMMIT is shown. */
export async function openCommit(start: TickStart): Promise<Opening<'commit', CommitDesk>> {
  const { store, terms, account, now, revoked } = start;
  const [books, outcomes] = await Promise.all([store.read(TREASURY), store.find(OUTCOMES)]);
  const [notes, memories, genome] = await Promise.all([
    notesToShow(store, account.notesSeen, EARLIER_NOTES, revoked),
    newestTrusted(store, revoked),
    currentGenome(store, COMMIT_GENOME, revoked),
  ]);
  const ahead = books.intents.filter(isMindsOwn).map(({ move }) => move);
  const standing = {
    stopped: false,
    thinking: terms.thinking,
    limits: terms.limits,
    books,
    ahead,
    now,
  };
  const facts = { ...commonFacts(books, account, start.reason, now), room: roomFact(standing) };
  const dated = ({ at, text }: { at: number; text: Trusted }): Trusted =>
    trusted`- ${ago(at, now)}: ${quoted(text)}`;
  const briefing = [
    ...section(
      trusted`Your standing instructions, which you wrote`,
      genome ? [quoted(genome.text)] : [],
    ),
    ...section(trusted`Your limits`, limitLines(terms.limits)),
    ...section(
      trusted`Your memory`,
      memories.map(
        ({ id, at, text }) => trusted`- C${Number(id.slice(1))} (${ago(at, now)}): ${quoted(text)}`,
      ),
    ),
    ...section(trusted`Your earlier outcomes`, (outcomes?.recent ?? []).map(dated)),
    ...factsSection(facts),
    ...notesSections(notes, now),
  ];
  return {
    instructions: trusted`${COMMIT_BRAINSTEM}\n\n# Your persona\n${start.persona}`,
    briefing: joinTrusted(briefing, '\n\n'),
    hasUnread: notes.unread.length > 0,
    desk: {
      ...openDesk(start, { facts, notes, memories, genome }),
      standing,
      moves: [],
      refusals: [],
    },
  };
}

/** The largest move of each kind that policy would approve, so that the usual tick needs no refusal to learn it. */
function roomFact(standing: Standing): Trusted {
  const { limits, books } = standing;
  const rooms = limits.actions.flatMap((action) => {
    const move = {
      action,
      amount: largestAmount(action, standing),
      reserves: books.market?.reserves,
    };
    const ways = action === 'pay' ? limits.payees.map((payee) => ({ ...move, payee })) : [move];
    const isOpen = ways.some((way) => 'approved' in judge(way, true, standing));
    return isOpen ? [trusted`${literal(action)} ${amountWords(move, books.tokenDecimals)}`] : [];
  });
  return rooms.length > 0
    ? trusted`Policy now allows one move of at most: ${joinTrusted(rooms, ', ')}.`
    : trusted`Policy allows no move just now.`;
}

function limitLines(limits: Limits): Trusted[] {
  const names = limits.payees.map(({ name }) => quoted(name));
  return [
    trusted`Of the treasury: ${percent(limits.moveBps)} in one move, ${percent(limits.dayBps)} in 24 hours, ${percent(limits.payWeekBps)} in payments over 7 days.`,
    trusted`At most ${limits.movesPerTick} moves a tick, and ${limits.cooldownMinutes} minutes between like moves. ${sol(limits.reserveLamports)} stays in reserve.`,
    names.length > 0
      ? trusted`Payees: ${joinTrusted(names, ', ')}`
      : trusted`Your keeper has listed no payee, so you cannot pay.`,
  ];
}
