import { formatDecimal } from '../../../catalog/decimal.ts';
import { TREASURY } from '../../../functions/core/books/treasury.ts';
import { counted } from '../../../functions/core/counted.ts';
import { LAUNCH_RECORD } from '../../../functions/core/mind/launch-record.ts';
import { readEffectiveTerms } from '../../../functions/core/mind/platform-pause.ts';
import {
  isStopped,
  mindState,
  windDownOf,
  type MindState,
} from '../../../functions/core/mind/state.ts';
import { type WindDown } from '../../../functions/core/mind/terms.ts';
import { formatSol, formatUsd } from '../../../functions/core/money.ts';
import { nextTick, wakesUpAtNanoUsd } from '../../../functions/core/purse/pace.ts';
import {
  balanceOf,
  heldIn,
  PURSE,
  ZONES,
  type TickReason,
  type Zone,
} from '../../../functions/core/purse/purse.ts';
import { runwayDays } from '../../../functions/core/purse/runway.ts';
import { STALLS, type StallReason } from '../../../functions/core/purse/stalls.ts';
import { REASON_WORDS } from '../../../functions/core/record/reasons.ts';
import type { Store } from '../../../functions/core/store/store.ts';
import { isoTime } from '../../../functions/core/time.ts';
import { oneLine, shortTime, table } from '../terminal.ts';

interface AccountStatus {
  awake: boolean;
  balanceUsd: string;
  heldUsd: string;
  wakesUpAtUsd: string;
  ticks: number;
  /** At the rate of its last ticks, up to 365. */
  runwayDays?: number;
  /** No `at` means the next wake. */
  next?: { at?: string; reason: TickReason };
}

export interface Status {
  mint: string;
  name: string;
  symbol: string;
  wallet: string;
  model: string;
  state: MindState['state'];
  since?: string;
  reason?: StallReason;
  purseUsd: string;
  wakesUpAtUsd: string;
  /** Of the account that runs out first. */
  runwayDays?: number;
  spentUsd: string;
  /** Moves, memories, posts, letters and genome revisions. */
  changes: number;
  costPerChangeUsd?: string;
  treasurySol: string;
  treasuryTokens: string;
  incomeSol: string;
  unpricedShareSol: string;
  owedToKeeperSol: string;
  shortfallSol: string;
  /** Since when the books have been known to lack a move, as after a restore. */
  unmatchedSince?: string;
  errandsUnderWay: number;
  movesInFlight: number;
  /** When a move that is waiting goes on. */
  movesWaitUntil?: string;
  creatorChangedAt?: string;
  limitsLoosenAt?: string;
  windDown?: { to: WindDown['to']; effectiveAt: string };
  /** What a wound-down mind left in its purse, which the keeper owes its holders. */
  owedToHoldersUsd?: string;
  commit: AccountStatus;
  research: AccountStatus;
}

export async function readStatus(store: Store, now: number): Promise<Status> {
  const [record, terms, purse, books] = await Promise.all([
    store.read(LAUNCH_RECORD),
    readEffectiveTerms(store, store, now),
    store.read(PURSE),
    store.read(TREASURY),
  ]);
  const state = mindState(terms, purse, now);
  const accountOf = (zone: Zone): AccountStatus => {
    const account = purse[zone];
    const next = isStopped(terms, purse) ? undefined : nextTick(purse, zone, terms.thinking);
    return {
      awake: account.awake,
      balanceUsd: formatUsd(account.balanceNanoUsd),
      heldUsd: formatUsd(heldIn(account.holds)),
      wakesUpAtUsd: formatUsd(wakesUpAtNanoUsd(account, zone, terms.thinking)),
      ticks: account.endedTicks,
      runwayDays: runwayDays(account, now),
      next: next && { at: next.at > now ? isoTime(next.at) : undefined, reason: next.reason },
    };
  };
  const runways = ZONES.flatMap((zone) => runwayDays(purse[zone], now) ?? []);
  const spent = purse.commit.spentNanoUsd + purse.research.spentNanoUsd;
  const changes = purse.commit.changes + purse.research.changes;
  const windDown = windDownOf(terms, purse);
  const timeOf = (at: number | undefined): string | undefined =>
    at === undefined ? undefined : isoTime(at);
  return {
    mint: record.mint,
    name: record.name,
    symbol: record.symbol,
    wallet: record.wallet,
    model: record.model.id,
    ...state,
    since: 'since' in state ? isoTime(state.since) : undefined,
    purseUsd: formatUsd(balanceOf(purse)),
    wakesUpAtUsd: formatUsd(terms.thinking.wakeUpNanoUsd),
    runwayDays: runways.length > 0 ? Math.min(...runways) : undefined,
    spentUsd: formatUsd(spent),
    changes,
    costPerChangeUsd: changes > 0 ? formatUsd(spent / BigInt(changes)) : undefined,
    treasurySol: formatSol(books.treasuryLamports),
    treasuryTokens: formatDecimal(books.tokens, books.tokenDecimals),
    incomeSol: formatSol(books.incomeLamports),
    unpricedShareSol: formatSol(books.unpricedLamports),
    owedToKeeperSol: formatSol(books.owedToKeeperLamports),
    shortfallSol: formatSol(books.shortfallLamports),
    unmatchedSince: timeOf(books.unmatchedAt),
    errandsUnderWay: purse.errands.filter(({ reportedAt }) => reportedAt === undefined).length,
    movesInFlight: books.intents.length,
    movesWaitUntil: timeOf(
      books.intents.find(({ waitsUntil = 0 }) => waitsUntil > now)?.waitsUntil,
    ),
    creatorChangedAt: timeOf(books.creatorChangedAt),
    limitsLoosenAt: timeOf(terms.pending?.effectiveAt),
    windDown: windDown && { to: windDown.to, effectiveAt: isoTime(windDown.effectiveAt) },
    owedToHoldersUsd: state.state === 'wound_down' ? formatUsd(balanceOf(purse)) : undefined,
    commit: accountOf('commit'),
    research: accountOf('research'),
  };
}

export function stateWords({ state, since, reason, purseUsd, wakesUpAtUsd }: Status): string {
  if (state === 'asleep')
    return `asleep, spending nothing: its purse holds $${purseUsd} and it wakes at $${wakesUpAtUsd}`;
  if (!since) return state;
  const why = reason ? `: ${STALLS[reason]}` : state === 'halted' ? ': its model is gone' : '';
  return `${state.replace('_', ' ')} since ${shortTime(since)}${why}`;
}

export function windDownWords(to: WindDown['to'], effectiveAt: string): string {
  return `from ${shortTime(effectiveAt)}, the treasury and all later income ${to === 'holders' ? 'go to the holders' : 'buy the token and burn it'}`;
}

export function nextWords({ awake, next, wakesUpAtUsd }: AccountStatus): string {
  if (!awake) return `asleep until it holds $${wakesUpAtUsd}`;
  if (!next) return 'stopped';
  return `thinks ${next.at ? `after ${shortTime(next.at)}` : 'at the next wake'} (${REASON_WORDS[next.reason]})`;
}

export function statusWords(status: Status): string {
  const account = (each: AccountStatus): string =>
    `$${each.balanceUsd}${Number(each.heldUsd) ? ` ($${each.heldUsd} held)` : ''}, ${counted(each.ticks, 'tick')} so far, ${nextWords(each)}`;
  const ifAny = (label: string, amount: string, words: string): string[][] =>
    Number(amount) ? [[label, `${amount} SOL ${words}`]] : [];
  const ifSet = <Value>(
    label: string,
    value: Value | undefined,
    words: (value: Value) => string,
  ): string[][] => (value ? [[label, words(value)]] : []);
  const inFlight =
    status.movesInFlight > 0 ? `, ${counted(status.movesInFlight, 'move')} in flight` : '';
  return `${oneLine(`${status.name} (${status.symbol})`)} is ${stateWords(status)}\n${table([
    ['  mint', status.mint],
    ['  wallet', status.wallet],
    ['  model', status.model],
    ['  income', `${status.incomeSol} SOL in all`],
    ['  treasury', `${status.treasurySol} SOL and ${status.treasuryTokens} tokens${inFlight}`],
    ...ifSet('  waiting', status.movesWaitUntil, (at) => `a move goes on after ${shortTime(at)}`),
    ...ifSet(
      '  creator',
      status.creatorChangedAt,
      (at) => `changed by ${shortTime(at)}: the token's fees go elsewhere, and claims have stopped`,
    ),
    ...ifSet(
      '  limits',
      status.limitsLoosenAt,
      (at) => `loosen at ${shortTime(at)}: see \`minds limits\``,
    ),
    ...ifSet('  wind-down', status.windDown, ({ to, effectiveAt }) =>
      windDownWords(to, effectiveAt),
    ),
    ...ifSet(
      '  books',
      status.unmatchedSince,
      () => 'lack a move that the wallet signed, so nothing signs: run `minds reconcile`',
    ),
    ...ifAny('  shortfall', status.shortfallSol, 'is missing from the wallet: run `minds audit`'),
    ...ifAny('  unpriced', status.unpricedShareSol, "of the purse's share waits for a fresh price"),
    ...ifAny(
      '  keeper',
      status.owedToKeeperSol,
      "in the wallet is the keeper's, for the purse's credit",
    ),
    ...ifSet(
      '  errands',
      status.errandsUnderWay,
      (count) => `${count} with no report yet: see \`minds errands\``,
    ),
    [
      '  purse',
      `$${status.purseUsd}${status.owedToHoldersUsd ? ', which the keeper owes its holders' : ''}`,
    ],
    [
      '    spent',
      `$${status.spentUsd} on ${counted(status.changes, 'change')}${status.costPerChangeUsd ? `, $${status.costPerChangeUsd} each` : ''}`,
    ],
    ...ifSet(
      '    runway',
      status.runwayDays?.toString(),
      (days) =>
        `${days === '365' ? 'over a year' : counted(Number(days), 'day')} at its recent rate`,
    ),
    ['    COMMIT', account(status.commit)],
    ['    RESEARCH', account(status.research)],
  ])}`;
}
