import { getAddressEncoder } from '@solana/kit';
import { booksBalance, booksEqualChain, pursesEqualBill } from './books.ts';
import { historyOf, total } from './history.ts';
import { incomeIsShared } from './income.ts';
import { movesKeepLimits } from './limits.ts';
import { effectsOf, movesHappenOnce, movesIn, namesAndWholeUnits } from './moves.ts';
import { failuresHaveCause, mindRecovers } from './recovery.ts';
import { rewardsAreProRata } from './rewards.ts';
import { eachKeepsToItsRole, oneMindOneLane, outsideTextStaysOut } from './separation.ts';
import { modelIsPermanent, spendingHasCause } from './thinking.ts';
import { observationsAreFacts, provenanceIsWhole } from './words.ts';

const TOKEN_2022 = 'TokenzQdBNbLqP5VEhdkAS6EPFLC1PHnBqCXEpPxuEb';
const MOST_SHOWN = 3;

const CHECKS = {
  'promise 1': outsideTextStaysOut,
  'promise 2': eachKeepsToItsRole,
  'promise 3': oneMindOneLane,
  'promise 4': booksBalance,
  'promise 5': movesHappenOnce,
  'promise 6': namesAndWholeUnits,
  'promise 7': observationsAreFacts,
  'promise 8': modelIsPermanent,
  'promise 9': provenanceIsWhole,
  'promise 10': spendingHasCause,
  limits: movesKeepLimits,
  rewards: rewardsAreProRata,
  income: incomeIsShared,
  chain: booksEqualChain,
  bill: pursesEqualBill,
  recovery: mindRecovers,
  errors: failuresHaveCause,
};

function tokenReader(chain) {
  const accounts = chain.accountsOwnedBy(TOKEN_2022).map(([, { data }]) => data);
  return (owner, mint) => {
    const start = Buffer.concat([mint, owner].map((key) => getAddressEncoder().encode(key)));
    const own = accounts.filter((data) => start.equals(data.subarray(0, 64)));
    return total(own.map((data) => Number(data.readBigUInt64LE(64))));
  };
}

/** Holds what was stored, billed and landed against the design. It gives all that is wrong. */
export function check(seen, chain) {
  const evidence = { ...seen, landings: Array.from(chain.landed.values(), effectsOf) };
  const balances = { account: chain.account, tokensOf: tokenReader(chain) };
  const minds = evidence.minds
    .map((mind) => historyOf(mind, evidence))
    .map((mind) => ({ ...mind, moves: movesIn(mind) }));

  const failures = Object.entries(CHECKS).flatMap(([name, checkOne]) =>
    minds
      .flatMap((mind) =>
        Array.from(
          checkOne(mind, evidence, balances),
          (words) => `${name}: ${mind.symbol}: ${words}`,
        ),
      )
      .slice(0, MOST_SHOWN),
  );
  const count = (measure) => total(minds.map((mind) => measure(mind).length));
  const entries = (mind) => mind.changes.flatMap((change) => change.entries);
  return {
    failures,
    totals: {
      minds: minds.length,
      ticks: count(({ ticks }) => ticks),
      'model calls': count(({ calls }) => calls.filter(({ request }) => request)),
      'estimated costs': count((mind) =>
        entries(mind).filter(({ kind }) => /_estimated/.test(kind)),
      ),
      errands: count(({ puts }) => puts.filter(({ kind }) => kind.endsWith('#result'))),
      moves: count(({ moves }) => moves),
      'transactions landed': evidence.landings.length,
      'ledger entries': count(entries),
    },
    // In the calm, wakes end when RESEARCH too has recovered, and so differ between twins.
    commitRequests: minds.flatMap(({ symbol, calls }) =>
      calls
        .filter(({ by, at }) => by.name === 'commit' && at < evidence.calmAt)
        .map(({ body }, index) => ({ name: `${symbol} ${index + 1}`, body })),
    ),
  };
}
