import { html } from 'hono/html';
import type { Day } from '../api/schemas.ts';
import { sol, usd, type Html } from './format.ts';

const [WIDTH, HEIGHT, HEADROOM] = [300, 60, 3];

const CHARTS = [
  { field: 'incomeSol', title: 'Income so far', show: sol },
  { field: 'spentUsd', title: 'Thinking so far', show: usd },
  { field: 'treasurySol', title: 'Treasury', show: sol },
] as const;

export const charts = (days: Day[]): Html[] => CHARTS.map((each) => chart(days, each));

function chart(days: Day[], { field, title, show }: (typeof CHARTS)[number]): Html {
  // No line is drawn through days that were not recorded.
  const known = days
    .slice(days.findLastIndex((day) => day[field] === null) + 1)
    .map(({ date, [field]: value }, index) => ({ date, value: Number(value), index }));
  const [first, last] = [known[0], known.at(-1)];
  if (!first || !last) return html`<p class="card chart quiet">${title}: not known yet</p>`;
  const highest = Math.max(...known.map(({ value }) => value));
  const step = WIDTH / Math.max(1, last.index);
  const points = known.map(({ date, value, index }) => ({
    label: `${date}: ${show(value)}`,
    x: Math.round(index * step),
    y: (HEIGHT - 1 - (value / (highest || 1)) * (HEIGHT - HEADROOM)).toFixed(1),
  }));
  const line = `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}H${WIDTH}`;
  const summary = `${title}: from ${show(first.value)} on ${first.date} to ${show(last.value)} today, and ${show(highest)} at most.`;

  return html`<figure class="card chart ${field}">
    <figcaption>${title} <strong>${show(last.value)}</strong></figcaption>
    <svg
      viewBox="0 0 ${WIDTH} ${HEIGHT}"
      preserveAspectRatio="none"
      role="img"
      aria-label="${summary}"
    >
      <path class="area" d="${line}V${HEIGHT}H0z" />
      <path class="line" d="${line}" />
      ${points.map(
        ({ x, label }) =>
          html`<rect x="${Math.round(x - step / 2)}" width="${Math.ceil(step)}" height="${HEIGHT}"
            ><title>${label}</title></rect
          >`,
      )}
    </svg>
    <p class="quiet"><span>${show(first.value)} on ${first.date}</span><span>today</span></p>
  </figure>`;
}
