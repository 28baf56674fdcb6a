import { hash } from 'node:crypto';
import { html } from 'hono/html';
import { STALLS } from '../../core/purse/stalls.ts';
import type { Summary } from '../api/schemas.ts';
import { sol, time, usd, type Html } from './format.ts';

const OPEN_EYES = 'M17 21v5M31 21v5';
const SHUT_EYES = 'M13 24q4 4 8 0M27 24q4 4 8 0';
const FACES: Record<Summary['state'], string> = {
  awake: `${OPEN_EYES}M19 32q5 4 10 0`,
  asleep: `${SHUT_EYES}M23 34h2`,
  stalled: `${OPEN_EYES}M19 34q5-3 10 0`,
  paused: `${OPEN_EYES}M20 33h8`,
  halted: 'M14 21l6 6m0-6l-6 6M28 21l6 6m0-6l-6 6M20 34h8',
  unknown: OPEN_EYES,
  wound_down: `${SHUT_EYES}M19 32q5 4 10 0`,
};

/** Its colour comes from its mint, and its look from its state. No picture is fetched from anyone. */
export function face({ mint, state }: Summary): Html {
  const hue = hash('sha256', mint, 'buffer').readUInt16LE() % 360;
  return html`<svg class="face" viewBox="0 0 48 48" aria-hidden="true">
    <rect width="48" height="48" rx="17" fill="hsl(${hue} 70% 76%)" />
    <path d="${FACES[state]}" />
  </svg>`;
}

export const stateBadge = ({ state }: Summary): Html =>
  html`<span class="state ${state}">${state.replace('_', ' ')}</span>`;

/** Why it is not thinking. */
export function stateLine({ state, since = '', reason, toWakeUsd, purseUsd }: Summary): Html | '' {
  if (state === 'awake') return '';
  if (state === 'unknown') return html`<p class="why">Its state is shown from its next wake.</p>`;
  if (state === 'asleep') {
    const label = `Asleep, and spending nothing. It wakes with ${usd(toWakeUsd ?? 0)} more in its purse, from its token's fees.`;
    return html`<p class="why">${label}</p>
      <progress
        aria-label="How near it is to waking"
        value="${purseUsd}"
        max="${Number(purseUsd) + Number(toWakeUsd) || 1}"
      ></progress>`;
  }
  const [what, why] = {
    stalled: ['Stalled', `${reason && STALLS[reason]}. It tries again by itself`],
    paused: ['Paused', 'its keeper has stopped it from thinking and signing'],
    halted: ['Halted', 'its model is gone, and only the return of that same model can wake it'],
    wound_down: ['Wound down', 'its treasury and all later income are given away'],
  }[state];
  return html`<p class="why ${state}">${what} since ${time(since)}: ${why}.</p>`;
}

function runway({ runwayDays: days, state }: Summary): string {
  if (!['awake', 'stalled', 'unknown'].includes(state)) return 'Not thinking';
  if (days === undefined) return 'Not known yet';
  if (days >= 365) return 'Over a year';
  return days > 1 ? `${days} days` : days === 1 ? 'A day' : 'Under a day';
}

export function shortfallLine({ shortfallSol }: Summary): Html | '' {
  return shortfallSol
    ? html`<p class="why halted">
        Its wallet holds ${sol(shortfallSol)} less than its books, so its moves have stopped.
      </p>`
    : '';
}

export function figures(mind: Summary, more: [string, string][] = []): Html {
  const all = [
    ['Treasury', sol(mind.treasurySol)],
    ['Purse', mind.purseUsd ? usd(mind.purseUsd) : 'Not known yet'],
    ['Runway', runway(mind)],
    ...more,
  ];
  return html`<dl class="figures">
    ${all.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}
