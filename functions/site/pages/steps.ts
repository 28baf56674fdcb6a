import { html } from 'hono/html';
import { REFUSALS } from '../../core/policy/codes.ts';
import type { Step } from '../../core/record/step.ts';
import type { Origin } from '../api/schemas.ts';
import { sentence, transactionLink, words, type Html } from './format.ts';

const MOST_SOURCES_SHOWN = 30;

/** Each has a shape as well as a colour. */
const KINDS: Record<Step['kind'], { icon: string; means: string }> = {
  OBSERVATION: {
    icon: 'M1 8q7-9 14 0q-7 9-14 0M8 7.5v1',
    means: "A fact from the books or the chain, in the platform's words. A mind cannot invent one.",
  },
  INTERPRETATION: {
    icon: 'M2 3h12v8h-7l-3 3v-3h-2z',
    means: 'What the mind takes the facts to mean. It may be wrong.',
  },
  PLAN: { icon: 'M2 8h12m-5-5l5 5l-5 5', means: 'What it intends. Every move needs one first.' },
  DOUBT: {
    icon: 'M4.5 5.5a3.5 3.5 0 1 1 3.5 3.5v1.5M8 14v.1',
    means: 'What it is unsure of, or why the platform refused or stopped it.',
  },
  DECISION: {
    icon: 'M2 8l4 5l8-10',
    means: 'What it settled on. A move on the chain carries the hash of these words.',
  },
};

const SOURCE_WORDS: Record<string, string> = {
  chain: 'its books and the chain',
  price: "Pyth's price of SOL",
  keeper: 'its keeper',
  web: "a model's own web search",
};

export const OUTSIDE_MARK: Html = html`<span class="outside">From outside text</span>`;

export function kindLabel(kind: Step['kind']): Html {
  const { icon, means } = KINDS[kind];
  return html`<span class="kind ${kind}" title="${means}"
    ><svg viewBox="0 0 16 16" aria-hidden="true"><path d="${icon}" /></svg>${kind}</span
  >`;
}

export function legend(): Html {
  return html`<dl class="legend">
    ${(Object.keys(KINDS) as Step['kind'][]).map(
      (kind) =>
        html`<dt>${kindLabel(kind)}</dt>
          <dd>${KINDS[kind].means}</dd>`,
    )}
  </dl>`;
}

export function stepItem({ kind, by, text, codes, about, signature, withdrawn }: Step): Html {
  // The platform's sentence ends with the same reasons that the list gives.
  const said = codes ? text.replace(/: (?:[^()]+ \(\w+\)(?:; |\.))+/, '.') : text;
  const reasons = codes?.map(
    (code) =>
      html`<li>
        ${sentence(REFUSALS[code])} <a href="/about#${code}"><code>${code}</code></a>
      </li>`,
  );
  return html`<li class="step by-${by} ${kind}">
    ${kindLabel(kind)}
    <div class="${withdrawn ? 'quiet' : ''}">
      ${about && html`<em>${about === 'genome' ? 'Revised its genome:' : 'Corrected a belief:'}</em>`}
      ${words(said)}
      ${
        reasons &&
        html`<ul class="refusal">
          ${reasons}
        </ul>`
      }
      ${signature && transactionLink(signature)}
    </div>
  </li>`;
}

export function sourceLines({ sources, hasUnlistedSources }: Origin): string[] {
  const hidden = sources.length - MOST_SOURCES_SHOWN;
  return [
    ...sources
      .toSorted((a, b) => Number(b.startsWith('page:')) - Number(a.startsWith('page:')))
      .slice(0, MOST_SOURCES_SHOWN)
      .map((source) => SOURCE_WORDS[source] ?? source.replace(':', ' ')),
    ...(hidden > 0 ? [`${hidden} more, which the API lists`] : []),
    ...(hasUnlistedSources ? ['sources that are not listed'] : []),
  ];
}

/** Sources are text. None is a link, since a mind may have been sent to any page. */
export function sourcesOf(origin: Origin): Html | '' {
  if (!origin.outside) return '';
  return html`<details class="sources">
    <summary>${OUTSIDE_MARK} See its sources</summary>
    <p>Nobody has checked these words, and they cannot move money. They derive from:</p>
    <ul>
      ${sourceLines(origin).map((line) => html`<li>${words(line)}</li>`)}
    </ul>
  </details>`;
}
