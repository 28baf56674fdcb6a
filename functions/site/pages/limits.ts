import { html } from 'hono/html';
import type { Action } from '../../core/mind/terms.ts';
import type { Mind, ShownSettings } from '../api/schemas.ts';
import { addressLink, time, words, type Html } from './format.ts';
import { nothing, table } from './layout.ts';

const ACTION_WORDS: Record<Action, string> = {
  buy_back: 'buy back its token',
  burn: 'burn',
  reward_holders: 'reward holders',
  pay: 'pay a payee',
  fund_thinking: 'fund its thinking',
};

const LIMITS: Record<string, (settings: ShownSettings) => string> = {
  'It may': ({ actions }) => actions.map((each) => ACTION_WORDS[each]).join(', ') || 'move nothing',
  'One move': ({ movePercent }) => `${movePercent}% of the treasury`,
  'All moves in 24 hours': ({ dayPercent }) => `${dayPercent}% of the treasury`,
  'Payments in 7 days': ({ payWeekPercent }) => `${payWeekPercent}% of the treasury`,
  'Moves in one tick': ({ movesPerTick }) => `${movesPerTick}`,
  'Between like moves': ({ cooldownMinutes }) => `${cooldownMinutes} min`,
  Slippage: ({ slippagePercent }) => `${slippagePercent}%`,
  'Kept in reserve': ({ reserveSol }) => `${reserveSol} SOL`,
  'Income that goes to thinking': ({ purseSharePercent }) => `${purseSharePercent}%`,
  'Wakes when its purse holds': ({ wakeUpUsd }) => `$${wakeUpUsd}`,
  'Its purse is paced to last': ({ paceDays }) => `${paceDays} days`,
  'Thinking in one tick': ({ tickUsd, tickCalls }) => `$${tickUsd}, and ${tickCalls} calls`,
  'Thinking in one day': ({ dayUsd }) => `$${dayUsd}`,
  'Is looked at every': ({ wakeEveryMinutes }) => `${wakeEveryMinutes} min`,
};

export function limitsPanel({ limits, pending, persona }: Mind): Html {
  const soon = (change: string): Html =>
    html`<br /><mark>${change} from ${time(pending?.effectiveAt ?? '')}</mark>`;
  const rows = Object.entries(LIMITS).map(([name, show]) => [
    name,
    html`${show(limits)}${pending && show(pending) !== show(limits) && soon(show(pending))}`,
  ]);
  const coming = (pending?.payees ?? []).filter(
    (payee) =>
      !limits.payees.some(({ name, address }) => name === payee.name && address === payee.address),
  );
  const payees = [...limits.payees, ...coming].map((payee) => [
    html`${words(payee.name)}${coming.includes(payee) && soon('Can be paid')}`,
    addressLink(payee.address),
  ]);
  return html`${table('Limits', ['Limit', 'In force'], rows)}
    <h3>Payees</h3>
    ${payees.length > 0 ? table('Payees', ['Name', 'Address'], payees) : nothing('Its keeper has listed none, so it can pay nobody.')}
    <h3>Its persona, fixed at launch</h3>
    <div class="card prose">${words(persona)}</div>`;
}
