import { getAddressDecoder, isOffCurveAddress } from '@solana/kit';
import { DAY, HOUR, total } from './history.ts';
import { paymentsIn } from './moves.ts';

/** More than any account's rent, so no rule leaves such a share out. */
const SURE_SHARE = 1_000_000;

function holdingsIn({ text }) {
  const holdings = new Map();
  for (const { account } of JSON.parse(text).result?.value ?? []) {
    const row = Buffer.from(account.data[0], 'base64');
    const owner = getAddressDecoder().decode(row);
    holdings.set(owner, (holdings.get(owner) ?? 0) + Number(row.readBigUInt64LE(32)));
  }
  return holdings;
}

/** Whether the payments go by the lesser of two holdings, and a reward that ended passed nobody over. */
function isProRata(payments, [earlier, later], { amount }, wallet) {
  const weightOf = (owner) =>
    owner === wallet || isOffCurveAddress(owner)
      ? 0
      : Math.min(earlier.get(owner) ?? 0, later.get(owner) ?? 0);
  const paid = total(payments.map(({ gain }) => gain));
  const rate = paid / total(payments.map(({ to }) => weightOf(to)));
  const isWhole = paid === amount;
  const leeway = isWhole ? 1.001 : payments.length + 1;
  const allHeld = total(Array.from(later.keys(), weightOf));
  const isPassedOver = (owner) =>
    (amount * weightOf(owner)) / allHeld >= SURE_SHARE && !payments.some(({ to }) => to === owner);
  return (
    payments.every(({ to, gain }) => Math.abs(gain - weightOf(to) * rate) <= leeway) &&
    !(isWhole && later.keys().some(isPassedOver))
  );
}

/** Each reward follows what the node said that holders had, both when it was shared out and well before. */
export function* rewardsAreProRata({ symbol, wallet, moves, puts }, { landings, holderLists }) {
  const lists = holderLists.filter(({ by }) => by.symbol === symbol);
  for (const move of moves.filter(({ action }) => action === 'reward_holders')) {
    const payments = paymentsIn(
      landings.filter(
        ({ intent, accounts, err }) => intent === move.id && accounts.includes(wallet) && !err,
      ),
    );
    if (payments.length === 0) continue;
    const { by, at } = puts.find(
      ({ kind, item }) => kind === 'payout' && item.sk === `${move.id}/0`,
    ).change;
    // A wind-down goes by its announcement, however long ago that was.
    const isOldEnough = (list) =>
      list.by.startedAt <= at - HOUR && (!move.tick || list.at >= by.startedAt - 3 * DAY);
    const pairs = lists
      .filter((list) => list.by === by)
      .flatMap((later) => lists.filter(isOldEnough).map((earlier) => [earlier, later]));
    if (!pairs.some((pair) => isProRata(payments, pair.map(holdingsIn), move, wallet)))
      yield `${move.id} was not shared by what holders held throughout`;
  }
}
