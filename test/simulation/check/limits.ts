import { DAY, gainOf, termsAt, total } from './history.ts';
import { revokedIn } from './words.ts';

const OUTFLOWS = ['pay', 'buy_back', 'reward_holders', 'fund_thinking'];
const OLDEST_PRICE_MS = 181_000;
/** pump.fun's fees, with room to spare. */
const MOST_FEE = 0.02;

const isOver = (amount, whole, bps) => BigInt(amount) * 10_000n > BigInt(whole) * BigInt(bps);
const tokensFor = (amount, { tokens, lamports }) => (tokens * amount) / (lamports + amount);
const likeness = ({ action, payee }) => `${action} ${payee?.address}`;

/** All the terms that a write's function can have read while it ran. */
function termsDuring({ changes }, { by, at, moment }) {
  const stored = changes
    .filter((change) => change.at >= by.startedAt && change.moment <= moment)
    .map(({ before }) => before.terms);
  return [...new Set(stored)].flatMap((terms) => [
    termsAt(terms, by.startedAt),
    termsAt(terms, at),
  ]);
}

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
  const isBuy = action === 'buy_back';
  const [call] = mind.callsBy.get(move.approved.by) ?? [];
  return {
    'its action was off': !limits.actions.includes(action),
    'its payee was not listed':
      payee && !limits.payees.some(({ address }) => address === payee.address),
    'it was over the cap for a move': isOver(
      amount,
      action === 'burn' ? tokens : treasury,
      limits.moveBps,
    ),
    'it was over the cap for a day': isOverIn(DAY, OUTFLOWS, limits.dayBps),
    'it was over the cap for a week': isOverIn(7 * DAY, ['pay'], limits.payWeekBps),
    'it broke the reserve': action !== 'burn' && treasury - amount < limits.reserveLamports,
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

/** Income is split by the keeper's share, and credited at a fresh price, less 5.5%, within the 30-day cap. */
export function* incomeIsShared(mind, { usdPerSol }) {
  const credits = [];
  const nanoUsdPerLamport = usdPerSol * 0.945;
  for (const change of mind.changes.filter(({ entries }) => entries.length > 0)) {
    const { by, before, after, entries } = change;
    for (const entry of entries.filter(({ kind }) => kind === 'income')) {
      const [income, share] = [-gainOf([entry], 'income'), gainOf([entry], 'unpriced_share')];
      const isRight = ({ thinking, windDown }) =>
        (share === 0 && (windDown || before.purse.haltedAt)) ||
        BigInt(share) === (BigInt(income) * BigInt(thinking.purseShareBps)) / 10_000n;
      if (!termsDuring(mind, change).some(isRight))
        yield `of ${income} lamports, ${share} went to the purse`;
    }

    const credit = -gainOf(entries, 'keeper_credit');
    const paying = entries.filter(
      ({ kind }) => kind === 'share_priced' || kind === 'fund_thinking',
    );
    const worth = gainOf(paying, 'owed_to_keeper') * nanoUsdPerLamport;
    if (Math.abs(credit - worth) > 2 * nanoUsdPerLamport)
      yield `${by.name} #${by.id} credited ${credit} nano-dollars for SOL worth ${worth}`;
    if (credit === 0) continue;
    if (!(after.books.price?.at >= by.startedAt - OLDEST_PRICE_MS))
      yield `${by.name} #${by.id} credited the purse at a stale price`;
    credits.push({ at: change.at, credit });
    const recent = credits.filter(({ at }) => at > change.at - 30 * DAY);
    const credited = total(recent.map((each) => each.credit));
    if (!termsDuring(mind, change).some(({ thinking }) => credited <= 30 * thinking.dayNanoUsd))
      yield `${by.name} #${by.id} credited the purse past 30 days' ceiling`;
  }
}
