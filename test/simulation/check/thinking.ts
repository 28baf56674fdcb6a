import { DAY, gainOf, HOUR, partOf, termsAt, tickName, total } from './history.ts';

/** Promise 8. */
export function* modelIsPermanent({ model, calls, puts, changes, holds }, { probes }) {
  for (const { by, request } of calls) {
    if (['commit', 'research'].includes(by.name) && (request.model !== model || request.models))
      yield `${by.name} #${by.id} asked ${request.model}`;
  }
  if (puts.some(({ kind, isNew }) => kind === 'launch' && !isNew)) yield 'its launch was rewritten';
  if (puts.some(({ text }) => text.includes('IMPOSTOR'))) yield "another model's words were kept";
  for (const { by, before, after } of changes) {
    const [was, is] = [before, after].map(({ purse }) => purse.haltedAt !== undefined);
    const isProven = (probe) => probe.by === by && probe.model === model && probe.isGone === is;
    if (was !== is && !probes.some(isProven))
      yield `${by.name} #${by.id} ${is ? 'halted' : 'woke'} it without OpenRouter's word`;
  }
  for (const { name, made } of holds)
    if (made.before.purse.haltedAt !== undefined) yield `${name} spent while halted`;
}

const HAS_CAUSE = {
  woke: ({ account }) => account.justWoke,
  note: ({ purse, account }) => purse.notes > account.notesSeen,
  income: ({ purse, account }) => purse.news > account.newsSeen,
  report: ({ purse }) => purse.errands.some(({ reportedAt }) => reportedAt),
  retry: ({ account }) => account.stall,
  explore: ({ account, at }) => at - account.lastTickAt >= 3 * HOUR,
};

/** Promise 10. That nothing is hoarded is checked with recovery. */
export function* spendingHasCause({ ticks, holds }) {
  const chargeOf = ({ ended, name, zone }) =>
    -gainOf(
      ended.entries.filter(({ key }) => key.endsWith(`/${name}`)),
      `${zone}_purse`,
    );
  for (const hold of holds) hold.charged = hold.ended ? chargeOf(hold) : 0;
  const isEndedBy = ({ ended }, { moment }) => ended?.moment <= moment;
  const byTick = Map.groupBy(holds, ({ zone, tick }) => tickName(zone, tick));

  for (const { id, zone, change, records } of ticks.filter((tick) => tick.records.length > 0)) {
    const [{ reason, calls, costNanoUsd, heldNanoUsd, memories }] = records;
    const own = byTick.get(id) ?? [];
    const { purse } = change.before;
    if (own.length > 0 && !HAS_CAUSE[reason]({ purse, account: purse[zone], at: change.at }))
      yield `${id} gives the reason ${reason}, and had none`;
    const cost = total(own.map((hold) => (isEndedBy(hold, change) ? hold.charged : 0)));
    const held = total(own.map((hold) => (isEndedBy(hold, change) ? 0 : hold.amountNanoUsd)));
    const kept = change.puts.filter(({ kind, isNew }) => kind === 'memory#tick' && isNew).length;
    if (calls !== own.length || costNanoUsd !== cost || heldNanoUsd !== held || memories < kept)
      yield `${id} misstates what it cost or changed`;
  }

  const dayOf = (at) => Math.floor(at / DAY);
  for (const [index, { name, zone, tick, errand, call, at, made }] of holds.entries()) {
    const { thinking } = termsAt(made.after.terms, at);
    const used = (counts) =>
      total(
        holds
          .slice(0, index + 1)
          .filter((hold) => hold.zone === zone && counts(hold))
          .map((hold) => (isEndedBy(hold, made) ? hold.charged : hold.amountNanoUsd)),
      );
    if (used((hold) => dayOf(hold.at) === dayOf(at)) > partOf(thinking.dayNanoUsd, zone))
      yield `${name} went over the day's ceiling`;
    if (errand) continue;
    if (call > thinking.tickCalls || used((hold) => hold.tick === tick) > thinking.tickNanoUsd)
      yield `${name} went over its tick's ceiling`;
  }
}
