import { html } from 'hono/html';
import { REASON_WORDS } from '../../core/record/reasons.ts';
import { counted } from '../../core/counted.ts';
import type { ShownFeedItem, Tick } from '../api/schemas.ts';
import { timeAgo, usd, type Html } from './format.ts';
import { sourcesOf, stepItem } from './steps.ts';

const ZONE_WORDS: Record<Tick['zone'], string> = {
  RESEARCH: 'reads the world, and cannot move money',
  COMMIT: 'can move money, and sees no outside text',
};

export const feedTitle = (item: ShownFeedItem): string =>
  item.type === 'tick' ? `${item.zone} tick ${item.id}` : 'Notice';

export function feedCard(item: ShownFeedItem, now: number): Html {
  const isTick = item.type === 'tick';
  return html`<article id="item-${item.id}" class="card tick ${isTick ? item.zone : 'notice'}">
    <header>
      <h3>${feedTitle(item)}</h3>
      <p class="quiet">${isTick ? ZONE_WORDS[item.zone] : 'from the platform'}</p>
      ${timeAgo(item.at, now)}
    </header>
    <ol class="steps">
      ${item.steps.map(stepItem)}
    </ol>
    ${
      isTick &&
      html`<p class="quiet">${tally(item)}</p>
        ${sourcesOf(item)}`
    }
  </article>`;
}

function tally({ reason, calls, costUsd, heldUsd, moves, memories, errands, posts }: Tick): string {
  const held = Number(heldUsd) > 0 ? `, and up to ${usd(heldUsd)} more` : '';
  return [
    `Why: ${REASON_WORDS[reason]}`,
    `${counted(calls, 'call')} for ${usd(costUsd)}${held}`,
    moves && counted(moves, 'move'),
    memories && counted(memories, 'memory', 'memories'),
    errands && counted(errands, 'errand'),
    posts && 'a diary post',
  ]
    .filter(Boolean)
    .join(' · ');
}
