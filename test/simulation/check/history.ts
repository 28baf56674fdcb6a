// Nothing in this folder imports the product. Its rules are written out again, from the design.

export const [HOUR, DAY] = [3_600_000, 86_400_000];
export const ZONES = ['commit', 'research'];

export const total = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);
export const partOf = (amount, zone) =>
  zone === 'commit' ? Math.floor(amount / 3) : amount - Math.floor(amount / 3);
export const tickName = (zone, number) => `${zone[0].toUpperCase()}${number}`;

/** A DynamoDB attribute as a value. Every stored number must be whole. */
export function plain({ M, L, N, S, BOOL, B }) {
  if (L) return L.map(plain);
  if (N !== undefined) {
    if (!Number.isSafeInteger(Number(N))) throw new Error(`${N} is stored, and is not whole.`);
    return Number(N);
  }
  if (!M) return S ?? BOOL ?? B;
  const value = {};
  for (const key in M) value[key] = plain(M[key]);
  return value;
}

export function termsAt(terms, at) {
  return terms.pending?.effectiveAt <= at ? { ...terms, ...terms.pending } : terms;
}

/** All the terms that a write's function can have read while it ran. */
export function termsDuring({ changes }, { by, at, moment }) {
  const stored = changes
    .filter((change) => change.at >= by.startedAt && change.moment <= moment)
    .map(({ before }) => before.terms);
  return [...new Set(stored)].flatMap((terms) => [
    termsAt(terms, by.startedAt),
    termsAt(terms, at),
  ]);
}

const DOCS = { 'purse purse': 'purse', 'treasury books': 'books', 'registry terms': 'terms' };

/** One mind's past: each write with its purse, books and terms before and after, and its calls. */
export function historyOf(mind, { writes, bill }) {
  let state = {};
  const changes = [];
  for (const write of writes) {
    const puts = write.puts
      .filter(({ pk }) => pk.endsWith(mind.mint))
      .map((put) => ({
        ...put,
        kind: put.pk.slice(0, -mind.mint.length - 1),
        item: plain({ M: JSON.parse(put.text) }),
      }));
    if (puts.length === 0) continue;
    const before = state;
    for (const { table, kind, item } of puts) {
      const doc = DOCS[`${table} ${kind}`];
      if (doc) state = { ...state, [doc]: item };
    }
    const entries = puts.filter(({ kind }) => kind === 'entry').map(({ item }) => item);
    changes.push({ ...write, puts, entries, before: before.purse ? before : state, after: state });
  }

  const calls = bill
    .filter(({ by }) => by.symbol === mind.symbol)
    .map((call) => ({ ...call, request: call.body && JSON.parse(call.body) }));
  const callsBy = Map.groupBy(calls, ({ by }) => by);
  const puts = changes.flatMap((change) => change.puts.map((put) => ({ ...put, change })));
  const published = puts.filter(({ table, kind }) => table === 'public' && kind.endsWith('#tick'));
  const records = Map.groupBy(
    published.map(({ item }) => item),
    ({ id }) => id,
  );
  const ticks = changes.flatMap((change) =>
    ZONES.filter((zone) => endedIn(change.after, zone) !== endedIn(change.before, zone)).map(
      (zone) => {
        const id = tickName(zone, endedIn(change.after, zone));
        const own = callsBy.get(change.by) ?? [];
        return { id, zone, change, calls: own, records: records.get(id) ?? [] };
      },
    ),
  );
  return { ...mind, ...state, changes, puts, calls, callsBy, ticks, holds: holdsIn(changes) };
}

const endedIn = ({ purse }, zone) => purse[zone].endedTicks;

/** Each hold, with the write that made it and the write that ended it. */
function holdsIn(changes) {
  const all = [];
  const open = new Map();
  for (const change of changes.filter(({ before, after }) => before.purse !== after.purse)) {
    const stored = new Map(
      ZONES.flatMap((zone) =>
        change.after.purse[zone].holds.map((hold) => [
          `${hold.errand ? `E${hold.errand}` : tickName(zone, hold.tick)}.${hold.call}`,
          { ...hold, zone },
        ]),
      ),
    );
    for (const [name, hold] of open) {
      if (stored.has(name)) continue;
      hold.ended = change;
      open.delete(name);
    }
    for (const [name, hold] of stored) {
      if (open.has(name)) Object.assign(open.get(name), hold);
      else all.push(open.set(name, { ...hold, name, made: change }).get(name));
    }
  }
  return all;
}

/** What some entries added to some accounts. */
export function gainOf(entries, ...accounts) {
  return total(
    entries
      .flatMap(({ transfers }) => transfers)
      .map(({ from, to, amount }) => amount * (accounts.includes(to) - accounts.includes(from))),
  );
}
