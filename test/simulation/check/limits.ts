import { DAY, gainOf, termsAt, termsDuring, total } from './history.ts';
import { revokedIn } from './words.ts';

const OUTFLOWS = ['pay', 'buy_back', 'reward_holders', 'fund_thinking'];
const OLDEST_PRICE_IN_A_TICK_MS = 15 * 60_000;
/** 0.001 SOL, and one token. */
const LEAST_AMOUNT = 1_000_000;
/** pump.fun's fees, with room to spare. */
const MOST_FEE = 0.02;

const isOver = (amount, whole, bps) => BigInt(amount) * 10_000n > BigInt(whole) * BigInt(bps);
const tokensFor = (amount, { tokens, lamports }) => (tokens * amount) / (lamports + amount);
const likeness = ({ action, payee }) => `${action} ${payee?.address}`;

/** Promise 5's limits, held against the write that signed each move or, for `fund_thinking`, made it. */
export function* movesKeepLimits(mind, evidence) {
  const entries = mind.changes.flatMap((change) =>
    change.entries.map((entry) => ({ ...entry, change })),
  );
  const moves = mind.moves.map((move) => ({
    ...move,
    done: entries.find(({ key, kind }) => kind === move.action && key.includes(`/${move.id}.`)),
  }));

  for (const move of moves) {
    const { id, action, amount, attempts, done } = move;
    const writes =
      action === 'fund_thinking' && done ? [{ batch: 1, stored: done.change }] : attempts;
    for (const { batch, stored } of writes) {
      const { pausedAt, windDown } = stored.after.terms;
      if (pausedAt && !(windDown?.effectiveAt <= stored.at)) yield `${id} was signed while paused`;
      if (!move.tick || batch > 1) continue;
      const broken = brokenBy(move, stored, { ...mind, moves, entries }, evidence);
      for (const rule in broken) if (broken[rule]) yield `${id} was signed though ${rule}`;
    }
    if (action !== 'buy_back' || !done) continue;
    const { stored } = attempts.find(({ signature }) => signature === done.signature);
    const { slippageBps } = termsAt(stored.after.terms, stored.at).limits;
    const least = tokensFor(amount, move.reserves) * (1 - slippageBps / 10_000) * (1 - MOST_FEE);
    if (gainOf([done], 'treasury_tokens') < least) yield `${id} bought too few tokens`;
  }

  for (const [tick, own] of Map.groupBy(moves, (move) => move.tick)) {
    const isWithin = ({ limits }) => own.length <= limits.movesPerTick;
    if (tick && !termsDuring(mind, own[0].approved).some(isWithin))
      yield `${tick} made too many moves`;
  }
  yield* decidedOnGoodGround(mind);
}

/** The rules that only a tick can keep, since settle sees no steps and reads its own prices. */
function* decidedOnGoodGround({ moves, ticks }) {
  for (const { id, action, approved } of moves.filter(({ tick }) => tick)) {
    const { market, price } = approved.before.books;
    const seen = { buy_back: [market], fund_thinking: [price] }[action] ?? [];
    if (seen.some((each) => !(each?.at >= approved.by.startedAt - OLDEST_PRICE_IN_A_TICK_MS)))
      yield `${id} was decided on a stale price`;
  }
  for (const { id, records } of ticks.filter(({ zone }) => zone === 'commit')) {
    const first = records[0]?.steps.find(
      ({ kind, about }) => kind === 'DECISION' || (kind === 'PLAN' && !about),
    );
    if (records[0]?.moves > 0 && first.kind !== 'PLAN') yield `${id} moved money with no plan`;
  }
}

function brokenBy(move, { at, moment, after }, mind, evidence) {
  const { action, amount, payee } = move;
  const { limits } = termsAt(after.terms, at);
  const { tokens, market, treasuryLamports } = after.books;
  const treasury = treasuryLamports + (action === 'fund_thinking' ? amount : 0);
  const isWithin = (spanMs, entry) => entry?.change.moment < moment && entry.at > at - spanMs;
  const isOverIn = (spanMs, kinds, bps) => {
    const earlier = mind.entries.filter(
      (entry) => isWithin(spanMs, entry) && entry.tick && kinds.includes(entry.kind),
    );
    const spent = gainOf(earlier, 'payees', 'market', 'holders', 'owed_to_keeper');
    return kinds.includes(action) && isOver(amount + spent, treasury + spent, bps);
  };
  const burned = total(
    mind.moves
      .filter((other) => other.action === 'burn' && other.tick && isWithin(DAY, other.done))
      .map((other) => other.amount),
  );
  const [isBuy, isBurn] = [action === 'buy_back', action === 'burn'];
  const [call] = mind.callsBy.get(move.approved.by) ?? [];
  return {
    'its action was off': !limits.actions.includes(action),
    'its payee was not listed':
      payee && !limits.payees.some(({ address }) => address === payee.address),
    'it was over the cap for a move': isOver(amount, isBurn ? tokens : treasury, limits.moveBps),
    'it was dust': amount < LEAST_AMOUNT,
    'it was over the cap for a day': isBurn
      ? isOver(amount + burned, tokens + burned, limits.dayBps)
      : isOverIn(DAY, OUTFLOWS, limits.dayBps),
    'it was over the cap for a week': isOverIn(7 * DAY, ['pay'], limits.payWeekBps),
    'it broke the reserve': treasury - (isBurn ? 0 : amount) < limits.reserveLamports,
    'a like move was within the cooldown': mind.moves.some(
      (other) =>
        likeness(other) === likeness(move) &&
        other.tick &&
        isWithin(limits.cooldownMinutes * 60_000, other.done),
    ),
    'it would move the price too far':
      isBuy && isOver(amount, market.reserves.lamports, limits.slippageBps),
    'the price had slipped too far':
      isBuy &&
      tokensFor(amount, market.reserves) + 2 <
        tokensFor(amount, move.reserves) * (1 - limits.slippageBps / 10_000),
    'its note was revoked': revokedIn(call?.body, mind, evidence, at, at),
  };
}
