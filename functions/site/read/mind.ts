import { divideUp, formatDecimal } from '../../../catalog/decimal.ts';
import { typicalDecisionNanoUsd } from '../../../catalog/pricing.ts';
import { findModel } from '../../../catalog/read.ts';
import { readEffectiveTerms } from '../../core/mind/platform-pause.ts';
import { mindState, windDownOf } from '../../core/mind/state.ts';
import type { Settings, Terms } from '../../core/mind/terms.ts';
import { formatSol, formatUsd, least, most } from '../../core/money.ts';
import { wakesUpAtNanoUsd } from '../../core/purse/pace.ts';
import { balanceOf, emptyPurse, ZONES, type Zone } from '../../core/purse/purse.ts';
import { latestFigures } from '../../core/record/figures.ts';
import { publishedVitals, vitalsOf, type Vitals } from '../../core/record/vitals.ts';
import { isoTime } from '../../core/time.ts';
import type { Mind, ShownSettings, Summary } from '../api/schemas.ts';
import { readThought } from './feed.ts';
import { visible } from './outside-text.ts';
import type { OpenMind } from './reader.ts';

export async function readSummary(mind: OpenMind): Promise<Summary> {
  return (await readStanding(mind)).summary;
}

export async function readMind(mind: OpenMind): Promise<Mind> {
  const { summary, terms, vitals } = await readStanding(mind);
  const { wallet, token, persona, launchedAt, model } = mind.record;
  const { pending } = terms;
  const windDown = windDownOf(terms, vitals);
  return {
    ...summary,
    wallet,
    token,
    persona: visible(persona),
    launchedAt: isoTime(launchedAt),
    decisionUsd: formatUsd(typicalDecisionNanoUsd((findModel(model.id) ?? model).prices)),
    limits: shownSettings(terms),
    pending: pending && { ...shownSettings(pending), effectiveAt: isoTime(pending.effectiveAt) },
    windDown: windDown && { to: windDown.to, effectiveAt: isoTime(windDown.effectiveAt) },
  };
}

async function readStanding(
  mind: OpenMind,
): Promise<{ summary: Summary; terms: Terms; vitals: Vitals }> {
  const { store, record, reader } = mind;
  const [terms, published, figures, thought] = await Promise.all([
    readEffectiveTerms(store, store, reader.now),
    publishedVitals(store, 1),
    latestFigures(store),
    readThought(mind),
  ]);
  const vitals = published.at(-1) ?? vitalsOf(emptyPurse(), reader.now);
  const state = mindState(terms, vitals, reader.now);
  const isKnown = published.length > 0;

  const summary: Summary = {
    mint: record.mint,
    name: visible(record.name),
    symbol: visible(record.symbol),
    model: record.model.id,
    ...state,
    since: 'since' in state ? isoTime(state.since) : undefined,
    treasurySol: formatSol(figures?.treasuryLamports ?? 0n),
    treasuryTokens: formatDecimal(figures?.tokens ?? 0n, record.token.decimals),
    incomeSol: formatSol(figures?.incomeLamports ?? 0n),
    shortfallSol: figures?.shortfallLamports ? formatSol(figures.shortfallLamports) : undefined,
    ...(isKnown
      ? shownPurse(vitals, terms, state.state === 'asleep')
      : state.state === 'asleep' && { state: 'unknown' }),
    thought,
  };
  return { summary, terms, vitals };
}

/** Thirds do not come out even, and nobody needs to see it. */
const NANO_USD_A_MICRO = 1_000n;

function shownPurse(vitals: Vitals, { thinking }: Terms, isAsleep: boolean): Partial<Summary> {
  const wakesUpAt = (zone: Zone): bigint => wakesUpAtNanoUsd(vitals[zone], zone, thinking);
  const accountOf = (zone: Zone): Summary['commit'] => ({
    awake: vitals[zone].awake,
    balanceUsd: formatUsd(vitals[zone].balanceNanoUsd),
    wakesUpAtUsd: formatUsd(wakesUpAt(zone)),
  });
  const lack = (zone: Zone): bigint => most(0n, wakesUpAt(zone) - vitals[zone].balanceNanoUsd);
  // A third of all credit is COMMIT's, and the first account to fill wakes the mind.
  const exact = least(lack('commit') * 3n, (lack('research') * 3n) / 2n);
  const toWake = divideUp(exact, NANO_USD_A_MICRO) * NANO_USD_A_MICRO;
  const runways = ZONES.flatMap((zone) => vitals[zone].runwayDays ?? []);
  return {
    purseUsd: formatUsd(balanceOf(vitals)),
    spentUsd: formatUsd(vitals.commit.spentNanoUsd + vitals.research.spentNanoUsd),
    toWakeUsd: isAsleep ? formatUsd(toWake) : undefined,
    runwayDays: runways.length > 0 ? Math.min(...runways) : undefined,
    research: accountOf('research'),
    commit: accountOf('commit'),
  };
}

function shownSettings({ thinking, limits }: Settings): ShownSettings {
  return {
    wakeEveryMinutes: thinking.wakeEveryMinutes,
    purseSharePercent: thinking.purseShareBps / 100,
    wakeUpUsd: formatUsd(thinking.wakeUpNanoUsd),
    paceDays: thinking.paceDays,
    tickCalls: thinking.tickCalls,
    tickUsd: formatUsd(thinking.tickNanoUsd),
    dayUsd: formatUsd(thinking.dayNanoUsd),
    movePercent: limits.moveBps / 100,
    dayPercent: limits.dayBps / 100,
    payWeekPercent: limits.payWeekBps / 100,
    movesPerTick: limits.movesPerTick,
    slippagePercent: limits.slippageBps / 100,
    cooldownMinutes: limits.cooldownMinutes,
    reserveSol: formatSol(limits.reserveLamports),
    actions: limits.actions,
    payees: limits.payees,
  };
}
