import { DAY, gainOf, termsDuring, total } from './history.ts';

const OLDEST_PRICE_MS = 181_000;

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
