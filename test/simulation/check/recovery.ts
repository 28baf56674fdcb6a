import { DAY, partOf, termsAt, ZONES } from './history.ts';

/** A day for an unknown cost, then the longest back-off or rest, and some wakes. */
const LONGEST_RECOVERY_MS = 2 * DAY;

function isFunded({ purse, terms }, zone, at) {
  const { awake, balanceNanoUsd, neededNanoUsd } = purse[zone];
  const wakesAt = partOf(termsAt(terms, at).thinking.wakeUpNanoUsd, zone);
  return !terms.windDown && (awake || balanceNanoUsd >= Math.max(wakesAt, neededNanoUsd));
}

/** What is still owed to a mind since the faults stopped. */
export function unfinishedIn(state, calmAt) {
  const { purse, books, terms } = state;
  const funded = ZONES.filter((zone) => isFunded(state, zone, calmAt));
  const errands = terms.windDown ? [] : purse.errands.filter(({ reportedAt }) => !reportedAt);
  return [
    ...books.intents.map(({ id }) => `the move ${id} is left hanging`),
    ...errands.map(({ number }) => `the errand E${number} is left hanging`),
    ...ZONES.filter((zone) => purse[zone].holds.length > 0).map((zone) => `${zone} has money held`),
    ...funded.flatMap((zone) => {
      const { lastTickAt, stall, notesSeen } = purse[zone];
      if (lastTickAt <= calmAt || stall) return [`${zone} has not thought again`];
      return notesSeen < purse.notes ? [`${zone} has not read its notes`] : [];
    }),
  ];
}

/** Only an account that has spent ahead of its pace may take longer than two days. */
export function* mindRecovers(mind, { calmAt }) {
  yield* unfinishedIn(mind, calmAt);
  const dueAt = calmAt + LONGEST_RECOVERY_MS;
  const { after: state } = mind.changes.findLast(({ at }) => at <= dueAt);
  for (const zone of ZONES.filter((each) => isFunded(state, each, dueAt))) {
    const { balanceNanoUsd, pace, lastTickAt } = state.purse[zone];
    const passed = (dueAt - DAY / 2 - pace.since) / (state.terms.thinking.paceDays * DAY);
    if (lastTickAt <= calmAt && balanceNanoUsd > pace.reserveNanoUsd * (1 - passed))
      yield `${zone} had money to spare, and took over two days to think`;
  }
}

const BUGS = /^(Type|Range|Reference|Zod|\$Zod)Error$/;

/** A function may fail when a fault has struck it, and never over a bug or a request that AWS refuses. */
export function* failuresHaveCause({ symbol }, { errors }) {
  for (const { by, error, isRefusal } of errors) {
    const isBug = isRefusal || BUGS.test(error.name) || by.faults.length === 0;
    if (isBug && (by.symbol ?? symbol) === symbol)
      yield `${by.name} #${by.id}: ${error.name}: ${error.message.slice(0, 200)}`;
  }
}
