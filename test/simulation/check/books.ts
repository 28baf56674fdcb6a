import { gainOf } from './history.ts';

const BALANCES = {
  treasury: ({ books }) => books.treasuryLamports,
  unpriced_share: ({ books }) => books.unpricedLamports,
  owed_to_keeper: ({ books }) => books.owedToKeeperLamports,
  treasury_tokens: ({ books }) => books.tokens,
  commit_purse: ({ purse }) => purse.commit.balanceNanoUsd,
  research_purse: ({ purse }) => purse.research.balanceNanoUsd,
};
export const IN_WALLET = ['treasury', 'unpriced_share', 'owed_to_keeper'];

/** Promise 4, after every write. */
export function* booksBalance({ changes, holds }) {
  const replayed = Object.fromEntries(Object.keys(BALANCES).map((account) => [account, 0]));
  for (const { by, puts, entries, after } of changes) {
    for (const [account, storedIn] of Object.entries(BALANCES)) {
      replayed[account] += gainOf(entries, account);
      const stored = storedIn(after);
      if (stored !== replayed[account] || stored < 0)
        return yield `after ${by.name} #${by.id}, ${account} holds ${stored} and its entries give ${replayed[account]}`;
    }
    const copies = puts.filter(({ kind }) => kind.endsWith('#entry')).map(({ item }) => item);
    const wordsOf = (some) => JSON.stringify(some.map(({ key, transfers }) => [key, transfers]));
    if (wordsOf(copies) !== wordsOf(entries)) yield `${by.name} #${by.id} published other entries`;
    if (puts.some(({ kind, isNew }) => kind.endsWith('entry') && !isNew))
      yield `${by.name} #${by.id} overwrote an entry`;
  }
  for (const { name, zone, made } of holds) {
    const { purse, terms } = made.before;
    if (!purse[zone].awake || terms.pausedAt) yield `${name} spent while asleep or paused`;
    const { holds: open, balanceNanoUsd } = made.after.purse[zone];
    if (open.reduce((left, hold) => left - hold.amountNanoUsd, balanceNanoUsd) < 0)
      yield `${name} held more than its account had`;
  }
}

export function* booksEqualChain({ books, wallet, mint }, _, chain) {
  const lamports = Number(chain.account(wallet)?.lamports ?? 0);
  const booked = books.treasuryLamports + books.unpricedLamports + books.owedToKeeperLamports;
  if (lamports !== booked) yield `the wallet holds ${lamports} lamports and the books ${booked}`;
  const tokens = chain.tokensOf(wallet, mint);
  if (tokens !== books.tokens)
    yield `the wallet holds ${tokens} tokens and the books ${books.tokens}`;
}

/** Faults after which a function may have no way to store the id that it was told. */
const SILENCING = /crash|outlives|timeout|AWS|throttling/;

/** Each billed call had a hold of its own, and that hold became exactly its bill or a marked estimate. */
export function* pursesEqualBill({ calls, holds }) {
  const holdsBy = Map.groupBy(holds, ({ made }) => made.by);
  const billed = new Map();
  for (const call of calls.filter(({ request }) => !request?.model.endsWith(':free'))) {
    const hold = holdsBy.get(call.by)?.findLast(({ made }) => made.moment < call.moment);
    if (!hold || billed.has(hold)) yield `${call.by.name} #${call.by.id} called with no hold`;
    else billed.set(hold, call);
  }

  for (const hold of holds.filter(({ ended }) => ended)) {
    const { name, zone, amountNanoUsd: held, generationId, ended } = hold;
    const call = billed.get(hold);
    const entries = ended.entries.filter(({ key }) => key.endsWith(`/${name}`));
    const [owed, charged] = [
      gainOf(entries, 'openrouter', 'search'),
      -gainOf(entries, `${zone}_purse`),
    ];
    if (entries[0]?.kind.endsWith('_estimated')) {
      if (charged !== held || owed !== held) yield `${name} was estimated at other than its hold`;
      const wasTold = call?.isToldId && !call.by.faults.some((fault) => SILENCING.test(fault));
      if (call?.isKnown && (generationId || wasTold))
        yield `${name} was estimated, and its cost could have been learned`;
      continue;
    }
    const bill = Math.ceil((call?.picoUsd ?? 0) / 1_000);
    if (owed !== bill || charged !== Math.min(bill, held))
      yield `${name} was billed ${bill}, booked as ${owed} and charged ${charged}`;
  }
}
