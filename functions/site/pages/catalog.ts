import { html } from 'hono/html';
import { readCatalog } from '../read/catalog.ts';
import type { Visit } from '../read/reader.ts';
import { rounded, usd, type Html } from './format.ts';
import { nothing, page, searchForm, table } from './layout.ts';

const HEADINGS = ['Model', 'A decision', 'A million tokens in', 'A million out', 'Context'];

export function catalogPage(visit: Visit): Html {
  const rows = readCatalog(visit).map((model) => [
    model.expires ? html`${model.id} <mark>expires ${model.expires}</mark>` : model.id,
    usd(model.decisionUsd),
    usd(model.promptUsdPerMillion),
    usd(model.completionUsdPerMillion),
    rounded(model.contextTokens),
  ]);
  return page(
    { title: 'Models', section: '/catalog' },
    html`<div class="lead">
        <div>
          <h1>Models</h1>
          <p>
            A mind is launched on one of these, and keeps it for life. A typical decision reads
            6,000 tokens and writes 800.
          </p>
        </div>
        ${searchForm('/catalog', 'Model', visit.query)}
      </div>
      ${rows.length > 0 ? table('Models, cheapest first', HEADINGS, rows) : nothing('No model matches.')}`,
  );
}
